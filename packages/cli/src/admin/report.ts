/** `hdfs dfsadmin -report`, in Hadoop's layout. */
import { transferAddress } from "@howdah/hdfs-client";
import { javaDate, readableBytes } from "@howdah/platform";
import type { StorageUsage } from "@howdah/rpc/generated/hdfs";
import type { ClusterReport, DataNodeReport } from "@howdah/rpc/generated/namenode-admin";

export const reportFlags = ["-live", "-dead", "-decommissioning"] as const;

type Flag = (typeof reportFlags)[number];

function byName(a: DataNodeReport, b: DataNodeReport): number {
  return a.info.nodeName.localeCompare(b.info.nodeName, "en", { numeric: true });
}

function dutyOf({ mayLeave, isLeaving }: DataNodeReport): string | undefined {
  return mayLeave ? "Decommissioned" : isLeaving ? "Decommission in progress" : undefined;
}

export function formatTopology({ nodes }: ClusterReport): string {
  const live = nodes.filter(({ isDead }) => !isDead).sort(byName);
  const lineOf = (node: DataNodeReport): string =>
    `   ${transferAddress(node.info)} (${node.info.nodeName}) ${dutyOf(node) ?? "In Service"}\n`;
  const racks = [...new Set(live.map(({ info }) => info.rack))].sort();
  return racks
    .map(
      (rack) =>
        `Rack: ${rack}\n${live
          .filter(({ info }) => info.rack === rack)
          .map(lineOf)
          .join("")}`,
    )
    .join("\n");
}

export function formatReport(report: ClusterReport, only: ReadonlySet<Flag>): string {
  const nodes = report.nodes.toSorted(byName);
  const [live, dead] = [nodes.filter(({ isDead }) => !isDead), nodes.filter(({ isDead }) => isDead)];
  const total = (field: Extract<keyof StorageUsage, `${string}Bytes`>): number =>
    live.reduce((sum, { usage }) => sum + usage[field], 0);
  const [used, free] = [total("usedBytes"), total("freeBytes")];
  const section = (flag: Flag, title: string, members: DataNodeReport[]): string[] =>
    only.has(flag) || (only.size === 0 && members.length > 0)
      ? [`${title} datanodes (${members.length}):`, "", ...members.flatMap(describeNode)]
      : [];
  return [
    ...(report.safeMode ? ["Safe mode is ON"] : []),
    `Configured Capacity: ${bytes(total("capacityBytes"))}`,
    `Present Capacity: ${bytes(used + free)}`,
    `DFS Remaining: ${bytes(free)}`,
    `DFS Used: ${bytes(used)}`,
    `DFS Used%: ${percent(used, used + free)}`,
    "Replicated Blocks:",
    `\tUnder replicated blocks: ${report.underReplicatedBlocks}`,
    `\tBlocks with corrupt replicas: ${report.blocksWithDamage}`,
    `\tMissing blocks: ${report.missingBlocks}`,
    `\tMissing blocks (with replication factor 1): ${report.missingSingleBlocks}`,
    `\tLow redundancy blocks with highest priority to recover: ${report.endangeredBlocks}`,
    `\tPending deletion blocks: ${report.pendingDeletions}`,
    "",
    "-".repeat(49),
    ...section("-live", "Live", live),
    ...section("-dead", "Dead", dead),
    ...section(
      "-decommissioning",
      "Decommissioning",
      nodes.filter(({ isLeaving, mayLeave }) => isLeaving && !mayLeave),
    ),
  ].join("\n");
}

function describeNode(node: DataNodeReport): string[] {
  const { info, usage, replicaCount, silenceMs, isStale, isDead } = node;
  const { capacityBytes, usedBytes, freeBytes, failedVolumes } = usage;
  return [
    `Name: ${transferAddress(info)} (${info.nodeName})`,
    `Hostname: ${info.nodeName}`,
    ...(info.rack === "/default-rack" ? [] : [`Rack: ${info.rack}`]),
    `Decommission Status : ${dutyOf(node) ?? "Normal"}`,
    `Configured Capacity: ${bytes(capacityBytes)}`,
    `DFS Used: ${bytes(usedBytes)}`,
    `Non DFS Used: ${bytes(Math.max(0, capacityBytes - usedBytes - freeBytes))}`,
    `DFS Remaining: ${bytes(freeBytes)}`,
    `DFS Used%: ${percent(usedBytes, capacityBytes)}`,
    `DFS Remaining%: ${percent(freeBytes, capacityBytes)}`,
    ...failedVolumes.map((volume) => `Failed volume: ${volume}`),
    `Last contact: ${javaDate(Date.now() - silenceMs)}${isStale && !isDead ? " (stale)" : ""}`,
    `Num of Blocks: ${replicaCount}`,
    "",
    "",
  ];
}

function bytes(count: number): string {
  return `${count} (${readableBytes(count)})`;
}

function percent(part: number, whole: number): string {
  return `${(whole === 0 ? 0 : (100 * part) / whole).toFixed(2)}%`;
}
