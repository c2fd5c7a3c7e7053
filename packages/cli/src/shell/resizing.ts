/** The ways in which a file's content can change. */
import { access, constants } from "node:fs/promises";
import type { Configuration } from "@howdah/config";
import { localPathOf, requireHdfs } from "@howdah/file-systems";
import { isError } from "@howdah/platform";
import { UsageError } from "../usage";
import type { ShellCommand } from "./command";
import { withDraft } from "./drafts";
import { chunksOf, standardInput } from "./local-source";
import { hdfsOf, type Item, noSuchPath, pathError, requireFile } from "./shell";
import { localSide, localStatus } from "./sides";

export const appendToFile: ShellCommand = {
  operands: "<localsrc> ... <dst>",
  about:
    "Add local files, or standard input (-), to the end of a file, which is made if there is none. -n starts a new block.",
  flags: ["n"],
  count: { min: 2 },
  async run(shell, operands, flags) {
    const destination = operands.at(-1) as string;
    // Every source is looked at first, since half of an append cannot simply be repeated.
    const sources = await Promise.all(
      operands.slice(0, -1).map((source) => openLater(localPathOf(source), shell.config)),
    );
    if ((await shell.lookUp(destination))?.isDirectory) throw pathError(destination, "Is a directory");
    const writer = await requireHdfs(shell.all.of(destination)).appendOrCreate(destination, {
      startsNewBlock: flags.has("n"),
    });
    await withDraft(
      () => writer.discard(),
      async () => {
        for (const source of sources) for await (const bytes of shell.meter.counting(source)) await writer.write(bytes);
        await writer.close();
      },
    );
  },
};

async function openLater(source: string, config: Configuration): Promise<AsyncIterable<Buffer>> {
  if (source === standardInput) return process.stdin;
  const status = await localStatus(source);
  if (!status) throw pathError(source, `${noSuchPath} (looked ${localSide.where})`);
  if (status.isDirectory()) throw pathError(source, "Is a directory");
  await access(source, constants.R_OK);
  return chunksOf(source, status, config);
}

export const concat: ShellCommand = {
  operands: "<target path> <src path> <src path> ...",
  about: "Move the blocks of files to the end of another in the same directory. No data is copied.",
  flags: [],
  count: { min: 2 },
  async run(shell, [target = "", ...patterns]) {
    const hdfs = requireHdfs(shell.all.of(target));
    const sources = (await shell.expand(patterns))
      .flat()
      .map((item) => hdfs.resolve(item.files.uri + requireFile(item).path));
    if (shell.exitCode === 0) await hdfs.nameNode.concat({ path: hdfs.resolve(target), sources });
  },
};

export const truncate: ShellCommand = {
  operands: "<length> <path> ...",
  about: "Cut files to so many bytes. -w waits until they can be written again.",
  flags: ["w"],
  count: { min: 2 },
  async run(shell, [text = "", ...patterns], flags) {
    if (!/^\d{1,15}$/.test(text)) throw new UsageError(`length must be a whole number of bytes, not ${text}`);
    const length = Number(text);
    const tellDone = ({ shown }: Item): Promise<void> => shell.print(`Truncated ${shown} to length: ${length}\n`);
    const unfinished: Item[] = [];
    await shell.forEach(patterns, async (item) => {
      const { path, shown } = requireFile(item);
      const isClosed = await hdfsOf(item)
        .truncate(path, length)
        .catch((error: unknown) => {
          throw isError(error, "invalidArgument") ? pathError(shown, error.message) : error;
        });
      if (isClosed) return tellDone(item);
      if (flags.has("w")) return unfinished.push(item);
      const advice = "Wait for block recovery to complete before further updating this file.";
      return shell.print(`Truncating ${shown} to length: ${length}. ${advice}\n`);
    });
    for (const item of unfinished) {
      await shell.print(`Waiting for ${item.shown} ...\n`);
      await hdfsOf(item).awaitClosed(item.path, Number.POSITIVE_INFINITY);
      await tellDone(item);
    }
  },
};
