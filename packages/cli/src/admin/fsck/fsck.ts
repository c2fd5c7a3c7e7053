/** `hdfs fsck` walks the tree from the client, so the NameNode is never held up. It reads no block unless it moves one. */
import { type Configuration, isSecure, settings } from "@howdah/config";
import type { Entry, HdfsClient } from "@howdah/hdfs-client";
import { HowdahError, javaDate, unless } from "@howdah/platform";
import type { FileHealth } from "@howdah/rpc/generated/namenode-admin";
import { credentialOf } from "@howdah/security/node";
import { commandSettings } from "../../command-settings";
import { connectToHdfs } from "../../hdfs-connection";
import { print, warn } from "../../output";
import { UsageError, usageExitCode } from "../../usage";
import { parseOptions, type Tool } from "../tool";
import { type Detail, describeFile } from "./file-report";
import { isLost, Tally } from "./findings";
import { isBeyondSaving, salvage } from "./salvage";
import { formatSummary } from "./summary";

// Each shows more than the one before.
const details = ["-files", "-blocks", "-locations", "-racks"] as const satisfies Detail[];
const allFlags = [
  ...details,
  "-openforwrite",
  "-move",
  "-delete",
  "-includeSnapshots",
  "-list-corruptfileblocks",
] as const;
const inSnapshot = /\/\.snapshot(\/|$)/;
const filesPerRound = 200;

type Flags = ReadonlySet<(typeof allFlags)[number]>;

export const fsck: Tool = {
  forms: [
    [
      "[<path>] [-files] [-blocks] [-locations] [-racks] [-openforwrite] [-includeSnapshots] [-move] [-delete]",
      "Check the replicas of every block. Of a corrupt file, -move copies the rest to /lost+found, and -delete removes it.",
    ],
    ["[<path>] -list-corruptfileblocks [-includeSnapshots]", "List the blocks that have no good replica."],
  ],
  failureExitCode: usageExitCode,
  async run(args, assignments) {
    const { flags, operands } = parseOptions(args, { flags: allFlags, maxOperands: 1 });
    const isListing = flags.has("-list-corruptfileblocks");
    if (isListing && flags.size > (flags.has("-includeSnapshots") ? 2 : 1))
      throw new UsageError("-list-corruptfileblocks goes with no other option but -includeSnapshots");
    const [path = "/"] = operands;
    const { config } = await commandSettings(assignments);
    const hdfs = connectToHdfs(config);
    const top = await hdfs.status(path);
    if (!top) throw new HowdahError("notFound", `Path '${path}' does not exist`);
    return isListing ? listLostBlocks(hdfs, top, flags) : check(hdfs, top, flags, config);
  },
};

async function check(hdfs: HdfsClient, top: Entry, flags: Flags, config: Configuration): Promise<number> {
  const [startedMs, defaultReplication] = [Date.now(), config.get(settings.replication)];
  const { nodes, safeMode } = await hdfs.admin.getReport({});
  const disposes = flags.has("-move") || flags.has("-delete");
  if (safeMode) {
    // A block that seems lost may only be waiting for its DataNode to report.
    const problem = `The NameNode is in safe mode: ${safeMode}`;
    if (disposes) throw new HowdahError("safeMode", problem);
    warn(problem);
  }
  const tally = new Tally(nodes.filter(({ isDead }) => !isDead).map(({ info }) => info));
  const detail = details.findLast((flag) => flags.has(flag));

  await print(
    `FSCK started by ${hdfs.user} (auth:${isSecure(config) ? credentialOf(config).kind.toUpperCase() : "SIMPLE"}) for path ${top.path} at ${javaDate(startedMs)}\n\n`,
  );
  for await (const { path, file } of walk(hdfs, [top], flags)) {
    if (!file) {
      tally.directories++;
      if (detail) await print(`${path} <dir>\n`);
    } else if (file.status.isOpen && !flags.has("-openforwrite")) {
      tally.skip(file);
    } else {
      const findings = tally.add(file);
      const text = describeFile(path, file, findings, detail);
      if (text) await print(text);
      const canChange = !file.status.isOpen && !inSnapshot.test(path);
      if (disposes && canChange && file.blocks.some(isLost)) await dispose(hdfs, path, file, flags);
    }
  }
  await print(
    `\n${formatSummary(tally, defaultReplication)}\n` +
      `FSCK ended at ${javaDate(Date.now())} in ${Date.now() - startedMs} milliseconds\n\n\n` +
      `The filesystem under path '${top.path}' is ${tally.status}\n`,
  );
  return tally.status === "HEALTHY" ? 0 : 1;
}

async function dispose(hdfs: HdfsClient, path: string, file: FileHealth, flags: Flags): Promise<void> {
  // Hadoop's layout leaves the file's line unfinished.
  await print("\n");
  const isSafeToDelete = await (flags.has("-move") ? salvage : isBeyondSaving)(hdfs, path, file);
  if (!flags.has("-delete") || !isSafeToDelete) return;
  // A DataNode may have come back, or the name may have gone to another file.
  const now = await unlessGone(hdfs.admin.inspectFile({ path }));
  if (now?.status.id !== file.status.id || !now.blocks.some(isLost)) return;
  await hdfs.delete(path);
  console.error(`Deleted ${path}`);
}

async function listLostBlocks(hdfs: HdfsClient, top: Entry, flags: Flags): Promise<number> {
  let count = 0;
  for await (const { path, file } of walk(hdfs, [top], flags)) {
    for (const { block } of file?.blocks.filter(isLost) ?? []) {
      if (count++ === 0) await print(`The list of corrupt blocks under path '${top.path}' are:\n`);
      await print(`blk_${block.id}\t${file?.status.replication}\t${path}\n`);
    }
  }
  await print(`The filesystem under path '${top.path}' has ${count} CORRUPT blocks\n`);
  return count === 0 ? 0 : usageExitCode;
}

/** Depth first. A directory has no `file`. */
async function* walk(
  hdfs: HdfsClient,
  entries: Entry[],
  flags: Flags,
): AsyncGenerator<{ path: string; file?: FileHealth }> {
  for (let start = 0; start < entries.length; start += filesPerRound) {
    const round = entries.slice(start, start + filesPerRound);
    const files = await Promise.all(
      round.map(({ path, isDirectory }) => (isDirectory ? undefined : unlessGone(hdfs.admin.inspectFile({ path })))),
    );
    for (const [index, { path, isDirectory, isSnapshottable }] of round.entries()) {
      const file = files[index];
      if (file || isDirectory) yield { path, file };
      if (isSnapshottable && flags.has("-includeSnapshots") && !inSnapshot.test(path))
        yield* walk(hdfs, (await unlessGone(hdfs.list(`${path}/.snapshot`))) ?? [], flags);
      if (isDirectory) yield* walk(hdfs, (await unlessGone(hdfs.list(path))) ?? [], flags);
    }
  }
}

/** Others go on changing the tree meanwhile. */
function unlessGone<T>(asking: Promise<T>): Promise<T | undefined> {
  return asking.catch(unless("notFound", "notAFile", "notADirectory"));
}
