import { join } from "node:path";
import { type Disk, HowdahError } from "@howdah/platform";
import { XMLParser } from "fast-xml-parser";
import type { Property } from "./configuration";
import { findSetting } from "./settings";
import { parseXml, validXml } from "./xml";

export const siteFileNames = ["core-site.xml", "hdfs-site.xml", "yarn-site.xml", "mapred-site.xml"] as const;

/** The file in which Hadoop's users would look for a property. */
export function siteFileFor(property: string): (typeof siteFileNames)[number] {
  const name = findSetting(property)?.name ?? property;
  if (name.startsWith("dfs.")) return "hdfs-site.xml";
  if (/^(mapred|stream\.|textinputformat|yarn\.app\.mapreduce)/.test(name)) return "mapred-site.xml";
  return name.startsWith("yarn.") ? "yarn-site.xml" : "core-site.xml";
}

export async function readSiteFiles(disk: Pick<Disk, "readFile">, directory: string): Promise<Property[]> {
  const files = siteFileNames.map(async (name) => {
    const path = join(directory, name);
    const bytes = await disk.readFile(path);
    return bytes === undefined ? [] : parseSiteFile(bytes, path);
  });
  return (await Promise.all(files)).flat();
}

type Element = Record<string, unknown>;

const parser = new XMLParser({
  ignoreAttributes: (name) => name.startsWith("xml"),
  attributeNamePrefix: "",
  ignorePiTags: true,
  parseTagValue: false,
  htmlEntities: true,
  transformTagName: (name) => name.toLowerCase(),
  isArray: (name) => name === "property",
});

export function parseSiteFile(bytes: Buffer, path: string): Property[] {
  const refuse = (problem: string): never => {
    throw new HowdahError("badSetting", `${path} ${problem}`);
  };
  const xml = validXml(bytes, path);
  if (xml === "") return [];

  const { configuration } = parser.parse(xml) as Element;
  if (configuration === undefined || Array.isArray(configuration)) refuse("must hold one <configuration> element.");
  const { property: elements = [], ...others } = (configuration || {}) as Element;
  const stranger = Object.keys(others).find((name) => name !== "#text");
  if (stranger) refuse(`has <${stranger}> inside <configuration>, where only <property> is understood.`);

  return (elements as (Element | "")[]).flatMap((element) => {
    if (element === "") return [];
    const { name, value, final } = element;
    if (typeof name !== "string" || name === "") return refuse("has a <property> without exactly one <name>.");
    if (typeof value !== "string") return refuse(`must give ${name} exactly one <value>.`);
    const exact = /[._]acl([_.-]|$)/i.test(name) ? untrimmedValue(bytes, path, name) : value;
    return [{ name, value: exact, source: path, final: String(final).toLowerCase() === "true" }];
  });
}

/** In an ACL, a leading space says that there are no users before the groups. */
function untrimmedValue(bytes: Buffer, path: string, name: string): string {
  const texts = (parseXml(bytes, path)[0]?.children ?? []).map(({ children, attributes }) => ({
    ...attributes,
    ...Object.fromEntries(children.map((child) => [child.name.toLowerCase(), child.text])),
  }));
  return texts.findLast((property) => property.name?.trim() === name)?.value ?? "";
}

/** All four, each with its name. */
export function siteFilesOf(properties: Property[]): [name: string, xml: string][] {
  return siteFileNames.map((file) => [
    file,
    formatSiteFile(properties.filter(({ name }) => siteFileFor(name) === file)),
  ]);
}

export function formatSiteFile(properties: Property[]): string {
  const escaped = (text: string): string => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
  const elements = properties.map(({ name, value, final }) =>
    [
      "  <property>",
      `    <name>${escaped(name)}</name>`,
      `    <value>${escaped(value)}</value>`,
      ...(final ? ["    <final>true</final>"] : []),
      "  </property>\n",
    ].join("\n"),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<configuration>\n${elements.join("")}</configuration>\n`;
}
