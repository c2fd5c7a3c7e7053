/** Writes docs/settings.md below its marker from the declarations or, with --check, says whether it is current. */
import { readFileSync, writeFileSync } from "node:fs";
import { type Setting, settings, siteFileFor, siteFileNames } from "@howdah/config";

const path = "docs/settings.md";
const marker = "<!-- The rest is written by `npm run format`, from packages/config/src/settings/. -->\n";

function row({ name, aliases = [], default: value, about, suffix }: Setting<unknown>): string {
  const names = [suffix ? `${name}[${suffix}]` : name, ...aliases].map((known) => `\`${known}\``).join("<br>");
  return `| ${names} | ${value === "\t" ? "A tab" : value && `\`${value}\``} | ${about} |\n`;
}

const sections = siteFileNames.map((file) => {
  const rows = Object.values(settings).filter(({ name }) => siteFileFor(name) === file);
  return `\n## ${file}\n\n| Name, and older names | Default | Meaning |\n|---|---|---|\n${rows.map(row).join("")}`;
});
const page = readFileSync(path, "utf8");
const current = page.split(marker)[0] + marker + sections.join("");

if (!process.argv.includes("--check")) writeFileSync(path, current);
else if (page !== current) {
  console.error(`${path} is out of date. Run: npm run format`);
  process.exitCode = 1;
}
