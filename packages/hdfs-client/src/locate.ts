/** Where a file's blocks are, and how much there is to read of one that is being written. */
import { callDataNode } from "@howdah/block-transfer";
import { HowdahError, messageOf } from "@howdah/platform";
import type { LocatedBlock } from "@howdah/rpc/generated/hdfs";
import type { FileLocations } from "@howdah/rpc/generated/namenode";
import type { Session } from "./session";

export function locate(
  { nameNode, nodeName }: Session,
  path: string,
  start: number,
  end: number,
): Promise<FileLocations> {
  return nameNode.getBlockLocations({ path, offset: start, length: end - start, nodeName });
}

/** The NameNode's figure lags behind a writer, so the DataNodes of the last block are asked. */
export async function visibleLength(
  session: Session,
  path: string,
  { status, blocks }: FileLocations,
): Promise<number> {
  if (!status.isOpen) return status.length;
  const tail = blocks.at(-1)?.isOpen ? blocks : (await locate(session, path, status.length, status.length + 1)).blocks;
  const last = tail.at(-1);
  if (!last) return status.length;
  return last.offset + (last.isOpen ? await askDataNodes(session, path, last) : last.block.length);
}

async function askDataNodes({ dial }: Session, path: string, located: LocatedBlock): Promise<number> {
  const { poolId, block, locations, token } = located;
  const [lengths, failures] = [[] as number[], [] as string[]];
  for (const node of locations) {
    try {
      const { kind, length } = await callDataNode(dial, node, (peer) => peer.describeReplica({ poolId, block, token }));
      if (kind === "OPEN" || kind === "FINALIZED") return Math.max(block.length, length);
      if (kind === "RESTARTED") lengths.push(length);
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  // A block that its nodes all deny has only just been handed to its writer.
  if (lengths.length > 0 || (locations.length > 0 && failures.length === 0)) return Math.max(block.length, ...lengths);
  const why = failures.join(" ") || "none of its DataNodes is there";
  throw new HowdahError("ioFailure", `Could not obtain the length of blk_${block.id} of the open file ${path}: ${why}`);
}
