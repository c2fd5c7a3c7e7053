import { chmod, mkdir, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { LocalDisk, localPathOf } from "@howdah/file-systems";
import { UsageError } from "../usage";
import { type Flags, type ShellCommand, sourcesAndDestination } from "./command";
import { targetsIn } from "./destination";
import { saveLocally } from "./drafts";
import { type Item, noSuchPath, pathError, type Shell } from "./shell";
import { localSide } from "./sides";
import { runTransfers, type Transfer, threadFlags, threadsOf } from "./transfers";

const missingInHdfs = `${noSuchPath} (looked in HDFS)`;
const crcChunkBytes = 512;

export const get: ShellCommand = {
  operands: "<src> ... <localdst>",
  about:
    "Copy files to the local disk. -f replaces, -p keeps mode and times, -crc adds Hadoop's .NAME.crc, -ignoreCrc takes damaged data too, -t copies so many at once.",
  flags: ["f", "p", "crc", "ignoreCrc", ...threadFlags],
  count: { min: 1 },
  run: async (shell, operands, flags) => void (await download(shell, operands, flags)),
};

export const moveToLocal: ShellCommand = {
  operands: "<src> <localdst>",
  about: "As -get. If all has arrived, the source is deleted.",
  flags: [],
  count: { min: 2, max: 2 },
  async run(shell, operands, flags) {
    if (shell.all.of(operands[0] ?? "") instanceof LocalDisk) throw new UsageError("The source is local already");
    const items = await download(shell, operands, flags);
    for (const { files, path } of shell.exitCode === 0 ? items : [])
      await shell.attempt(() => files.delete(path, { recursive: true }));
  },
};

export const getMerge: ShellCommand = {
  operands: "<src> ... <localdst>",
  about: "Join files, or those of a directory, into one local file. -nl ends each with a newline.",
  flags: ["nl", "skip-empty-file"],
  count: { min: 2 },
  async run(shell, operands, flags) {
    const [patterns, destination] = patternsAndLocalPath(operands);
    const items = (await shell.expand(patterns, missingInHdfs)).flat();
    if (shell.exitCode !== 0) return;
    if ((await localSide.kindOf(destination)) === "directory") throw pathError(destination, "Is a directory");
    await targetsIn(localSide, destination, 1);
    const parts = (await Promise.all(items.map((item) => (item.isDirectory ? shell.children(item) : item)))).flat();
    await saveLocally(destination, async function* merged() {
      for (const { files, path, length } of parts.filter(({ isDirectory }) => !isDirectory)) {
        yield* shell.meter.counting(await files.open(path));
        if (flags.has("nl") && (length > 0 || !flags.has("skip-empty-file"))) yield Buffer.from("\n");
      }
    });
  },
};

function patternsAndLocalPath(operands: string[]): [string[], string] {
  const [patterns, destination] = sourcesAndDestination(operands);
  return [patterns, localPathOf(destination)];
}

/** Resolves with what the patterns have matched. */
async function download(shell: Shell, operands: string[], flags: Flags): Promise<Item[]> {
  const [[patterns, destination], threads] = [patternsAndLocalPath(operands), threadsOf(flags)];
  const items = (await shell.expand(patterns, missingInHdfs)).flat();
  if (items.length === 0) return items;
  const targetOf = await targetsIn(localSide, destination, items.length);
  const transfers: Transfer[] = [];
  for (const item of items) await shell.attempt(() => plan(shell, item, targetOf(item.name), flags, transfers));
  await runTransfers(shell, transfers, threads);
  return items;
}

async function plan(shell: Shell, item: Item, target: string, flags: Flags, transfers: Transfer[]): Promise<void> {
  if (item.isDirectory) {
    if ((await localSide.kindOf(target)) === "file") throw pathError(target, "Is not a directory");
    await mkdir(target, { recursive: true });
    for (const child of await shell.children(item))
      await shell.attempt(() => plan(shell, child, join(target, child.name), flags, transfers));
  }
  const run = async (): Promise<void> => {
    if (!item.isDirectory) await fetchFile(shell, item, target, flags);
    if (!flags.has("p")) return;
    await chmod(target, item.mode);
    await utimes(target, new Date(item.accessedMs), new Date(item.modifiedMs));
  };
  transfers.push({ target, bytes: item.isDirectory ? undefined : item.length, run });
}

async function fetchFile(shell: Shell, { files, path }: Item, target: string, flags: Flags): Promise<void> {
  const existing = await localSide.kindOf(target);
  if (existing === "directory") throw pathError(target, "Is a directory");
  if (existing && !flags.has("f")) throw pathError(target, "File exists");
  await saveLocally(target, async function* content() {
    yield* shell.meter.counting(await files.open(path, { isUnchecked: flags.has("ignoreCrc") }));
  });
  if (flags.has("crc")) await saveLocally(join(dirname(target), `.${basename(target)}.crc`), () => crcFileOf(target));
}

/** "crc", a zero, the size of a chunk, and each chunk's CRC-32. */
async function* crcFileOf(path: string): AsyncGenerator<Buffer> {
  const words = (values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer).swap32();
  yield Buffer.concat([Buffer.from("crc\0"), words([crcChunkBytes])]);
  // Every read of a local file but the last is a whole number of chunks.
  for await (const bytes of await new LocalDisk("").open(path)) {
    const crcAt = (_: unknown, index: number): number =>
      crc32(bytes.subarray(index * crcChunkBytes, (index + 1) * crcChunkBytes));
    yield words(Array.from({ length: Math.ceil(bytes.length / crcChunkBytes) }, crcAt));
  }
}
