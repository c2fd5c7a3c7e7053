import { posix } from "node:path";
import { differenceSigns, type HdfsClient, maxSnapshots } from "@howdah/hdfs-client";
import { formatMode } from "@howdah/platform";
import type { InodeStatus } from "@howdah/rpc/generated/namenode";
import { commandSettings } from "../command-settings";
import { connectToHdfs } from "../hdfs-connection";
import { localMinute } from "../shell/listing";
import { formatTable } from "../table";
import { UsageError } from "../usage";
import { parseOptions, type Tool } from "./tool";

function printing(
  operandNames: string[],
  about: string,
  describe: (hdfs: HdfsClient, operands: string[]) => Promise<string>,
): Tool {
  return {
    forms: [[operandNames.join(" "), about]],
    failureExitCode: 1,
    async run(args, assignments) {
      const { operands } = parseOptions(args, { maxOperands: operandNames.length });
      if (operands.length < operandNames.length) throw new UsageError("Not enough arguments");
      console.log(await describe(connectToHdfs((await commandSettings(assignments)).config), operands));
      return 0;
    },
  };
}

function formatRows(items: [InodeStatus, ...(string | number)[]][]): string {
  const rows = items.map(([{ mode, owner, group, modifiedMs }, ...rest]) =>
    [formatMode(mode, true), 0, owner, group, 0, localMinute(modifiedMs), ...rest].map(String),
  );
  return formatTable(rows, " ").slice(0, -1);
}

export const lsSnapshottableDir = printing(
  [],
  "List your directories that may have snapshots, with how many they have.",
  async (hdfs) => {
    const rows: Parameters<typeof formatRows>[0] = [];
    for (const own of hdfs.namespaces()) {
      for (const { status, snapshotCount, path } of (await own.nameNode.listSnapshottable({})).directories)
        rows.push([status, snapshotCount, maxSnapshots, own === hdfs ? path : own.uri + path]);
    }
    return formatRows(rows);
  },
);

export const lsSnapshot = printing(
  ["<snapshotDir>"],
  "List a directory's snapshots.",
  async (hdfs, [directory = ""]) => {
    const path = hdfs.resolve(directory);
    const { snapshots } = await hdfs.nameNode.listSnapshots({ path });
    return formatRows(
      snapshots.map(({ status, id }) => [status, id, "ACTIVE", posix.join(path, ".snapshot", status.name)]),
    );
  },
);

export const snapshotDiff = printing(
  ["<snapshotDir>", "<from>", "<to>"],
  "List what was made (+), deleted (-), changed (M) and renamed (R) between two snapshots. A dot stands for now.",
  async (hdfs, [directory = "", ...names]) => {
    const path = hdfs.resolve(directory);
    const [fromSnapshot = "", toSnapshot = ""] = names.map((name) => name.replace(/^\/?\.snapshot\/|^\.$/, ""));
    const { differences } = await hdfs.nameNode.compareSnapshots({ path, fromSnapshot, toSnapshot });
    const title = (name: string): string => (name ? `snapshot ${name}` : "current directory");
    const lines = differences.map(
      ({ kind, path: below, newPath }) =>
        `${differenceSigns[kind]}\t${below ? `./${below}` : "."}${newPath ? ` -> ./${newPath}` : ""}\n`,
    );
    return `Difference between ${title(fromSnapshot)} and ${title(toSnapshot)} under directory ${path}:\n${lines.join("")}`;
  },
);
