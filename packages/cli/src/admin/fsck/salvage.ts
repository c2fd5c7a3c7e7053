/** `fsck -move`: each unbroken stretch of a corrupt file becomes a file of /lost+found/PATH, numbered from 0. */
import { posix } from "node:path";
import { draftName, type HdfsClient, type Writer } from "@howdah/hdfs-client";
import { isError } from "@howdah/platform";
import type { BlockHealth, FileHealth } from "@howdah/rpc/generated/namenode-admin";
import { warn } from "../../output";
import { withDraft } from "../../shell/drafts";
import { isLost } from "./findings";

const gap = Symbol("gap");

/** Resolves with whether the remains were saved. The file itself stays. */
export async function salvage(hdfs: HdfsClient, path: string, file: FileHealth): Promise<boolean> {
  const target = `/lost+found${path}`;
  if (await hdfs.status(target)) {
    warn(`${path} is left as it is, because ${target} exists.`);
    return false;
  }
  const draft = posix.join(posix.dirname(target), draftName(posix.basename(target)));
  const { mode, blockSize } = file.status;
  await hdfs.makeDirectories(draft);
  await withDraft(
    () => hdfs.delete(draft, { recursive: true }),
    async () => {
      let [writer, stretches] = [undefined as Writer | undefined, 0];
      for await (const bytes of remainsOf(hdfs, path, file)) {
        if (bytes === gap) {
          await writer?.close();
          writer = undefined;
        } else {
          writer ??= await hdfs.create(`${draft}/${stretches++}`, { mode, blockSize });
          await writer.write(bytes);
        }
      }
      await writer?.close();
      await hdfs.rename(draft, target);
    },
  );
  console.error(`Copied what is left of ${path} to ${target}`);
  return true;
}

/** Replicas that are damaged in different places can add up to a whole block. */
export async function isBeyondSaving(hdfs: HdfsClient, path: string, file: FileHealth): Promise<boolean> {
  for await (const bytes of remainsOf(hdfs, path, file, isLost)) if (bytes === gap) return true;
  warn(`${path} is left as it is, because all of it can still be read. To keep a good copy, add -move.`);
  return false;
}

async function* remainsOf(
  hdfs: HdfsClient,
  path: string,
  { blocks }: FileHealth,
  isWanted = (_: BlockHealth) => true,
): AsyncGenerator<Buffer | typeof gap> {
  let start = 0;
  for (const health of blocks) {
    const { block, live, damaged } = health;
    const range = { start, end: start + block.length };
    start = range.end;
    if (!isWanted(health)) continue;
    try {
      yield* live.length + damaged.length > 0 ? await hdfs.open(path, range) : ([gap] as const);
    } catch (error) {
      // A block that was thought to be good may only be out of reach, and must not be given up.
      if (live.length > 0 || !isError(error, "ioFailure")) throw error;
      yield gap;
    }
  }
}
