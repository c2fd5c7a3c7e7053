/** What distcp does with one file. */

import { createHash } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type FileStatus, type FileSystem, HowdahError, type Task } from "howdah";
import { refuse } from "../arguments";
import type { Copy } from "./distcp-plan";
import { reporting } from "./files";

export interface Terms {
  policy: "keep" | "update" | "overwrite";
  /** The letters of -p. */
  preserved: string;
  skipsChecksums: boolean;
  ignoresFailures: boolean;
  bytesPerSecond?: number;
}

export async function isCurrent(fs: FileSystem, { source, target }: Copy, terms: Terms, task: Task): Promise<boolean> {
  const existing = await fs.stat(target);
  if (existing?.isDirectory) refuse(`${target} is a directory, and ${source.path} is not.`);
  if (!existing || terms.policy !== "update") return existing !== undefined && terms.policy === "keep";
  const lacks = (letter: string, property: "blockSize" | "replication"): boolean =>
    terms.preserved.includes(letter) &&
    [source.path, target].every(hasBlocks) &&
    existing[property] !== source[property];
  if (existing.size !== source.size || lacks("b", "blockSize") || lacks("r", "replication")) return false;
  // Checksums that differ may only be of blocks that were cut differently.
  return (
    terms.skipsChecksums ||
    (await haveSameChecksum(fs, source, target)) ||
    haveSameBytes(fs, [source.path, target], task)
  );
}

export async function transfer(fs: FileSystem, { source, target }: Copy, terms: Terms, task: Task): Promise<void> {
  // The block size is kept, as in Hadoop, since the checksum depends on it.
  const layout = hasBlocks(source.path)
    ? { blockSize: source.blockSize, replication: terms.preserved.includes("r") ? source.replication : undefined }
    : {};
  const draft = target.replace(/[^/]*$/, `.distcp.tmp.${task.setting("mapreduce.task.attempt.id")}`);
  try {
    const content = paced(reporting(task, source.path, fs.createReadStream(source.path)), terms.bytesPerSecond);
    await pipeline(content, fs.createWriteStream(draft, layout));
    const isSame =
      terms.skipsChecksums ||
      ((await haveSameChecksum(fs, source, draft)) ?? true) ||
      (await haveSameBytes(fs, [source.path, draft], task));
    if (!isSame || (await fs.stat(draft))?.size !== source.size)
      throw new HowdahError("corrupt", `The copy of ${source.path} differs from it. Was it changed meanwhile?`);
    await fs.rename(draft, target, { overwrite: true });
  } catch (error) {
    await Promise.allSettled([fs.remove(draft)]);
    throw error;
  }
}

export async function preserve(fs: FileSystem, { source, target }: Copy, letters: string): Promise<void> {
  const has = (letter: string): boolean => letters.includes(letter);
  if (has("x"))
    for (const [name, value] of Object.entries(await fs.getXattrs(source.path))) await fs.setXattr(target, name, value);
  if (has("t")) await fs.utimes(target, { modified: new Date(source.modified), accessed: new Date(source.accessed) });
  if (has("a")) await fs.setAcl(target, await fs.getAcl(source.path));
  if (has("p")) await fs.chmod(target, source.mode);
  if (has("u") || has("g"))
    await fs.chown(target, { owner: has("u") ? source.owner : undefined, group: has("g") ? source.group : undefined });
}

const hasBlocks = (path: string): boolean => !/^(file|har):/i.test(path);

/** Undefined where that cannot be told. */
async function haveSameChecksum(fs: FileSystem, source: FileStatus, target: string): Promise<boolean | undefined> {
  const [ours, theirs] = await Promise.all([fs.checksum(source.path), fs.checksum(target)]);
  return ours && theirs && ours.algorithm === theirs.algorithm ? ours.hex === theirs.hex : undefined;
}

async function haveSameBytes(fs: FileSystem, paths: string[], task: Task): Promise<boolean> {
  const digests = paths.map(async (path) => {
    const hash = createHash("sha1");
    for await (const bytes of reporting(task, path, fs.readChunks(path))) hash.update(bytes);
    return hash.digest("hex");
  });
  return new Set(await Promise.all(digests)).size === 1;
}

async function* paced(
  chunks: AsyncIterable<Buffer>,
  bytesPerSecond = Number.POSITIVE_INFINITY,
): AsyncGenerator<Buffer> {
  let dueMs = performance.now();
  for await (const bytes of chunks) {
    yield bytes;
    dueMs += (1000 * bytes.length) / bytesPerSecond;
    if (dueMs > performance.now()) await sleep(dueMs - performance.now());
  }
}
