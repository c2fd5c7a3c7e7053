/** What fsck, dfsadmin and health checks ask. */
import type { FileSystemFacts, HdfsHealth, PathRequest } from "@howdah/rpc/generated/namenode";
import type { ClusterReport, FileHealth, WorkReport } from "@howdah/rpc/generated/namenode-admin";
import { type DataNode, describeNode } from "../cluster/data-nodes";
import type { BlockRow } from "../namespace/blocks";
import type { Inode } from "../namespace/inodes";
import { nodesOf } from "./locating";
import type { Context } from "./operation";
import { fileView } from "./paths";

// The report of all work must fit in one answer.
const maxListedBlocks = 100_000;

export function getHealth({ cluster: { safeMode, dataNodes, events }, access }: Context): HdfsHealth {
  const live = dataNodes.all.filter((node) => !dataNodes.isStale(node));
  // They may name anybody's files.
  const shown = access.policy.isSecure && !access.isUnrestricted ? [] : events.latest;
  return { safeMode: safeMode.reason, liveDataNodes: live.map((node) => node.info), events: shown };
}

export function describeFileSystem({ cluster, trashIntervalMs }: Context): FileSystemFacts {
  const live = cluster.dataNodes.all.filter(({ isDead }) => !isDead);
  const total = (figure: "capacityBytes" | "usedBytes" | "freeBytes"): number =>
    live.reduce((sum, { usage }) => sum + usage[figure], 0);
  return {
    capacityBytes: total("capacityBytes"),
    usedBytes: total("usedBytes"),
    freeBytes: total("freeBytes"),
    trashIntervalMs,
  };
}

export function inspectFile(context: Context, { path }: PathRequest): FileHealth {
  const { namespace, cluster } = context;
  const file = fileView(context, path, "NONE");
  const blocks = file.blocks().map(({ row, length }) => ({
    block: { ...namespace.blocks.describe(row), length },
    isOpen: !namespace.blocks.isCommitted(row),
    live: nodesOf(context, row).map(({ info }) => info),
    damaged: cluster.blockMap.damagedHolders(row).map(({ info }) => info),
  }));
  return { poolId: cluster.identity.poolId, status: file.status(), blocks };
}

type State = Pick<Context, "namespace" | "cluster">;

export function getReport(context: State): ClusterReport {
  const { inodes, blocks, leases } = context.namespace;
  const { dataNodes, safeMode, blockMap } = context.cluster;
  return {
    ...blockMap.census.totals,
    files: inodes.rows.count,
    openFiles: leases.size,
    blocks: blocks.rows.count,
    safeMode: safeMode.reason,
    pendingDeletions: dataNodes.all.reduce((sum, { orders }) => sum + orders.delete.length, 0),
    unknownReplicas: [...blockMap.unknown.values()].reduce((sum, { size }) => sum + size, 0),
    nodes: dataNodes.all.map((node) => ({
      ...node,
      silenceMs: Math.round(dataNodes.silenceMs(node)),
      isStale: dataNodes.isStale(node),
    })),
  };
}

export function describeWork(context: Context): WorkReport {
  const { inodes, blocks, leases } = context.namespace;
  const { dataNodes, repair } = context.cluster;
  const names = (nodes: DataNode[]): string => nodes.map(({ info }) => info.nodeName).join(" ") || "none";
  const section = (title: string, lines: string[]): string[] => [
    `${title}: ${lines.length}`,
    ...lines.slice(0, maxListedBlocks),
  ];
  const ailing = [...ailingBlocks(context)];
  const describe = ({ row, live, damaged, wanted }: AilingBlock): string =>
    `${context.namespace.placeOf(row)}: blk_${blocks.rows.idOf(row)} wants ${wanted}; live: ${names(live)}; damaged: ${names(damaged)}`;
  const dead = dataNodes.all.filter(({ isDead }) => isDead).length;
  const lines = [
    `${inodes.rows.count} files and directories, ${blocks.rows.count} blocks = ${inodes.rows.count + blocks.rows.count} total filesystem objects`,
    `Live Datanodes: ${dataNodes.all.length - dead}`,
    `Dead Datanodes: ${dead}`,
    ...section(
      "Metasave: Blocks waiting for reconstruction",
      ailing.filter(({ live }) => live.length > 0).map(describe),
    ),
    ...section("Metasave: Blocks currently missing", ailing.filter(({ live }) => live.length === 0).map(describe)),
    ...section(
      "Metasave: Blocks being replicated",
      [...repair.copies.all].map(
        ({ blockId, source, target }) => `blk_${blockId} from ${names([source])} to ${names([target])}`,
      ),
    ),
    ...section(
      "Metasave: Open files",
      [...leases].map(([fileId, { holder }]) => `${inodes.path(inodes.rows.find(fileId) as Inode)}: ${holder}`),
    ),
    ...section(
      "Metasave: Number of datanodes",
      dataNodes.all.map(
        ({ info, isDead, replicaCount, orders }) =>
          `${describeNode(info)}: ${isDead ? "dead" : "live"}, ${replicaCount} replicas, ${orders.delete.length} waiting for deletion`,
      ),
    ),
  ];
  return { text: `${lines.join("\n")}\n` };
}

interface AilingBlock {
  row: BlockRow;
  live: DataNode[];
  damaged: DataNode[];
  wanted: number;
}

function* ailingBlocks({ namespace, cluster: { blockMap } }: State): Generator<AilingBlock> {
  for (const row of namespace.blocks.rows.used()) {
    if (!blockMap.census.isAiling(row)) continue;
    yield {
      row,
      live: blockMap.holders(row),
      damaged: blockMap.damagedHolders(row),
      wanted: namespace.replicationOf(row),
    };
  }
}
