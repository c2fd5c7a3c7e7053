import { posix } from "node:path";
import { isError } from "@howdah/platform";
import { UsageError } from "../usage";
import { type ShellCommand, sourcesAndDestination } from "./command";
import { requireParent, targetsIn } from "./destination";
import { type Item, noSuchPath, pathError, requireFile, type Shell } from "./shell";
import { sideOf } from "./sides";

export const mkdir: ShellCommand = {
  operands: "<path> ...",
  about: "Make directories. -p makes parents too, and accepts one that exists.",
  flags: ["p"],
  count: { min: 1 },
  async run(shell, paths, flags) {
    for (const shown of paths) {
      await shell.attempt(async () => {
        const files = shell.all.of(shown);
        const existing = await files.status(shown);
        if (existing && !existing.isDirectory) throw pathError(shown, "Is not a directory");
        if (existing && !flags.has("p")) throw pathError(shown, "File exists");
        if (existing) return;
        const parent = files.uri + posix.dirname(files.resolve(shown));
        if (!flags.has("p") && !shell.isHome(shown) && !(await shell.lookUp(parent)))
          throw pathError(parent, noSuchPath);
        await files.makeDirectories(shown);
      });
    }
  },
};

export const mv: ShellCommand = {
  operands: "<src> ... <dst>",
  about: "Move or rename within a file system.",
  flags: [],
  count: { min: 2 },
  async run(shell, operands) {
    const [patterns, destination] = sourcesAndDestination(operands);
    const items = (await shell.expand(patterns)).flat();
    if (items.length === 0) return;
    const targetOf = await targetsIn(sideOf(shell, destination), destination, items.length);
    for (const { files, path, name, shown } of items) {
      await shell.attempt(async () => {
        if (files !== shell.all.of(destination)) throw pathError(shown, "Does not match target filesystem. Use -cp.");
        await files.rename(path, targetOf(name)).catch((error: unknown) => {
          throw isError(error, "alreadyExists") ? pathError(targetOf(name), "File exists") : error;
        });
      });
    }
  },
};

/** A pattern that matches nothing is the name of a new, empty file. */
async function forEachOrNew(
  shell: Shell,
  patterns: string[],
  creates: boolean,
  visit: (item: Item) => Promise<unknown>,
): Promise<void> {
  for (const pattern of patterns) {
    await shell.attempt(async () => {
      let items = await shell.matches(pattern);
      if (items.length === 0 && creates) {
        await requireParent(sideOf(shell, pattern), pattern);
        await (await shell.all.of(pattern).create(pattern)).close();
        items = await shell.matches(pattern);
      }
      for (const item of items) await shell.attempt(() => visit(item));
    });
  }
}

export const touch: ShellCommand = {
  operands: "<path> ...",
  about:
    "Set the times of -a access and -m change to now, or to -t in local time. What is missing is made, except with -c.",
  flags: ["a", "m", "t <yyyyMMdd:HHmmss>", "c"],
  count: { min: 1 },
  run(shell, patterns, flags) {
    const stamp = flags.get("t");
    const [, ...parts] = /^(\d{4})(\d\d)(\d\d):(\d\d)(\d\d)(\d\d)$/.exec(stamp ?? "") ?? [];
    const ms =
      stamp === undefined ? Date.now() : Date.parse(`${parts.slice(0, 3).join("-")}T${parts.slice(3).join(":")}`);
    if (!(ms >= 0))
      throw new UsageError(`Unable to parse the specified timestamp ${stamp}. The expected format is yyyyMMdd:HHmmss`);
    const isBoth = flags.has("a") === flags.has("m");
    const times = {
      accessedMs: isBoth || flags.has("a") ? ms : undefined,
      modifiedMs: isBoth || flags.has("m") ? ms : undefined,
    };
    return forEachOrNew(shell, patterns, !flags.has("c"), ({ files, path }) => files.setAttributes(path, times));
  },
};

export const touchz: ShellCommand = {
  operands: "<path> ...",
  about: "Make empty files. One that exists must be empty.",
  flags: [],
  count: { min: 1 },
  run: (shell, patterns) =>
    forEachOrNew(shell, patterns, true, async (item) => {
      if (requireFile(item).length > 0) throw pathError(item.shown, "Not a zero-length file");
      await item.files.setAttributes(item.path, { modifiedMs: Date.now() });
    }),
};
