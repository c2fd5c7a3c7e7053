/**
 * Hadoop's archives, version 3: a directory NAME.har with the files' bytes in parts, and a line for each in _index.
 * har:///a/NAME.har/b is on the default file system, and har://hdfs-HOST:PORT/a/NAME.har/b on that one.
 */

import { posix } from "node:path";
import type { Entry } from "@howdah/hdfs-client";
import { checkRange } from "@howdah/hdfs-client";
import { HowdahError } from "@howdah/platform";
import { contentFrom, entryOf, type FileContent, type Files, PlainFiles } from "./files";

interface Member {
  entry: Entry;
  part: string;
  offset: number;
  children: string[];
}

const decode = (text = ""): string => decodeURIComponent(text.replaceAll("+", " "));

export class HarFiles extends PlainFiles implements Files {
  readonly user: string;
  private readonly indexes = new Map<string, Promise<Map<string, Member>>>();

  constructor(
    readonly uri: string,
    private readonly beneath: Files,
  ) {
    super();
    this.user = beneath.user;
  }

  resolve(path: string): string {
    return posix.resolve("/", path.replace(/^har:(\/\/[^/]*)?/i, ""));
  }

  async status(given: string): Promise<Entry | undefined> {
    const path = this.resolve(given);
    const archive = archiveIn(path);
    return archive ? (await this.indexOf(archive)).get(path)?.entry : this.beneath.status(path);
  }

  async list(given: string): Promise<Entry[]> {
    const { path, isDirectory } = await this.existing(given);
    const archive = archiveIn(path);
    if (!archive) return this.beneath.list(path);
    const index = await this.indexOf(archive);
    const paths = isDirectory ? index.get(path)?.children.map((name) => `${path}/${name}`) : [path];
    return (paths ?? []).sort().flatMap((child) => index.get(child)?.entry ?? []);
  }

  async open(given: string, { start = 0, end = Number.POSITIVE_INFINITY } = {}): Promise<FileContent> {
    checkRange(given, start, end);
    const { path, length, isDirectory } = await this.existing(given);
    const archive = archiveIn(path);
    const member = archive && !isDirectory && (await this.indexOf(archive)).get(path);
    if (!member) throw new HowdahError("notAFile", `${path} is not a file in an archive`);
    const range = { start: member.offset + Math.min(start, length), end: member.offset + Math.min(end, length) };
    const part = await this.beneath.open(`${archive}/${member.part}`, range);
    if (part.fileLength >= range.end)
      return contentFrom({ fileLength: length, read: () => part.read(), close: () => part.close() });
    part.close();
    throw new HowdahError("corrupt", `${archive}/${member.part} is cut short, and lacks a part of ${path}`);
  }

  readonly create = refuseChange;
  readonly makeDirectories = refuseChange;
  readonly rename = refuseChange;
  readonly delete = refuseChange;
  readonly setAttributes = refuseChange;

  private indexOf(archive: string): Promise<Map<string, Member>> {
    const index = this.indexes.get(archive) ?? this.readIndex(archive);
    this.indexes.set(archive, index);
    return index;
  }

  private async readIndex(archive: string): Promise<Map<string, Member>> {
    const own = await this.beneath.status(`${archive}/_index`);
    if (!own) return new Map();
    const version = (await this.textOf(`${archive}/_masterindex`)).split(/\s/, 1)[0];
    if (version !== "3")
      throw new HowdahError(
        "invalidArgument",
        `${archive} is an archive of version ${version}, and Howdah reads version 3.`,
      );
    const lines = (await this.textOf(own.path)).split("\n").filter((line) => line.trim());
    const members = lines.map((line): Member => {
      const [name, kind, part = "", offset, length, ...rest] = line.trim().split(" ");
      const isDirectory = kind === "dir";
      // A directory has no part, so its properties stand in that place.
      const [modifiedMs, mode, owner, group] = decode(isDirectory ? part : rest[0]).split(" ");
      const known = {
        isDirectory,
        length: Number(length),
        owner: decode(owner),
        group: decode(group),
        mode: Number(mode),
        modifiedMs: Number(modifiedMs),
      };
      const path = posix.join(archive, posix.resolve("/", decode(name))).replace(/\/$/, "");
      const entry = entryOf(path, {
        ...known,
        replication: isDirectory ? 0 : own.replication,
        blockSize: own.blockSize,
      });
      return { entry, part, offset: Number(offset), children: isDirectory ? rest.map(decode) : [] };
    });
    return new Map(members.map((member) => [member.entry.path, member]));
  }

  private async textOf(path: string): Promise<string> {
    let text = "";
    // An index is all ASCII.
    for await (const bytes of await this.beneath.open(path)) text += bytes.toString("latin1");
    return text;
  }
}

function archiveIn(path: string): string | undefined {
  return /^.*?\.har(?=\/|$)/.exec(path)?.[0];
}

async function refuseChange(): Promise<never> {
  throw new HowdahError("accessDenied", "An archive cannot be changed");
}
