import { posix } from "node:path";
import { type Entry, expandGlob, type HdfsClient } from "@howdah/hdfs-client";
import { explain, HowdahError, isError } from "@howdah/platform";
import { print } from "../output";

/** A file or directory, with its path in the form that the user gave: relative, absolute or a URI. */
export type Item = Entry & { shown: string };

/** A failure about one path, in the words of Hadoop's shell. */
export function pathError(shown: string, problem: string): HowdahError {
  return new HowdahError("invalidArgument", `\`${shown}': ${problem}`);
}

export const noSuchPath = "No such file or directory";

export function joinShown(directory: string, name: string): string {
  return directory === "." ? name : `${directory.replace(/\/+$/, "")}/${name}`;
}

/** One run of one command. A path that fails is reported, and the others still get their turn. */
export class Shell {
  exitCode = 0;
  readonly print = print;

  constructor(
    readonly hdfs: HdfsClient,
    private readonly commandName: string,
  ) {}

  async attempt(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (isError(error, "unreachable", "wrongService", "timedOut", "safeMode", "standby")) throw error;
      this.report(error);
    }
  }

  report(error: unknown): void {
    console.error(`${this.commandName}: ${explain(error)}`);
    this.exitCode = 1;
  }

  /** The user's home directory appears when it is first looked for. */
  async lookUp(path: string): Promise<Entry | undefined> {
    const { hdfs } = this;
    const entry = await hdfs.status(path);
    if (entry || hdfs.resolve(path) !== hdfs.home) return entry;
    await hdfs.makeDirectories(hdfs.home);
    return hdfs.status(path);
  }

  async matches(pattern: string): Promise<Item[]> {
    const { hdfs } = this;
    // Hadoop shows hdfs:/a as hdfs:///a.
    const [, scheme, address = "//"] = /^(\w+:)(?=\/)(\/\/[^/]*)?/.exec(pattern) ?? [];
    const authority = scheme ? scheme + address : pattern.startsWith("/") ? "" : undefined;
    const show = (path: string): string =>
      authority === undefined ? posix.relative(hdfs.home, path) || "." : authority + path;
    return (await expandGlob(hdfs, pattern)).map((entry) => ({ ...entry, shown: show(entry.path) }));
  }

  /** All that the patterns match. One that matches nothing is reported. */
  async expand(patterns: string[], missing = noSuchPath): Promise<Item[][]> {
    const groups: Item[][] = [];
    for (const pattern of patterns) {
      await this.attempt(async () => {
        if (this.hdfs.resolve(pattern) === this.hdfs.home) await this.lookUp(pattern);
        const items = await this.matches(pattern);
        if (items.length === 0) throw pathError(pattern, missing);
        groups.push(items);
      });
    }
    return groups;
  }

  async forEach(patterns: string[], visit: (item: Item) => Promise<unknown>): Promise<void> {
    for (const item of (await this.expand(patterns)).flat()) await this.attempt(() => visit(item));
  }

  async children(directory: Item): Promise<Item[]> {
    return (await this.hdfs.list(directory.path)).map((entry) => ({
      ...entry,
      shown: joinShown(directory.shown, entry.name),
    }));
  }

  /** Visits the item, then all that is below it. */
  async walk(item: Item, visit: (item: Item) => Promise<unknown>): Promise<void> {
    await this.attempt(() => visit(item));
    if (!item.isDirectory) return;
    for (const child of await this.children(item)) await this.attempt(() => this.walk(child, visit));
  }
}
