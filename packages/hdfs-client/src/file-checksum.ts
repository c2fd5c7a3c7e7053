/** Hadoop's usual checksum of a file. It depends on the block size as well as on the bytes. */
import { createHash } from "node:crypto";
import { chunkBytes, startOperation } from "@howdah/block-transfer";
import { HowdahError, messageOf } from "@howdah/platform";
import type { LocatedBlock } from "@howdah/rpc/generated/hdfs";
import type { Session } from "./session";

export interface FileChecksum {
  algorithm: string;
  /** The chunk size, the chunks in a block, and the digest. */
  bytes: Buffer;
}

export async function fileChecksum(session: Session, path: string, blocks: LocatedBlock[]): Promise<FileChecksum> {
  if (blocks.at(-1)?.isOpen) throw new HowdahError("ioFailure", `${path} has no checksum while it is being written`);
  const digests: Buffer[] = [];
  for (const located of blocks) digests.push(await digestOf(session, path, located));
  // Hadoop digests all of a buffer that starts at 32 bytes and doubles, zeros and all.
  const padded = Buffer.alloc(2 ** Math.ceil(Math.log2(Math.max(32, 16 * digests.length))));
  Buffer.concat(digests).copy(padded);

  const [first, second] = blocks;
  const [size, crc] = first ? [chunkBytes, "CRC32C"] : [0, "CRC32"];
  const chunksPerBlock = first && second ? Math.ceil(first.block.length / chunkBytes) : 0;
  const head = Buffer.alloc(12);
  head.writeUInt32BE(size);
  head.writeBigUInt64BE(BigInt(chunksPerBlock), 4);
  const bytes = Buffer.concat([head, createHash("md5").update(padded).digest()]);
  return { algorithm: `MD5-of-${chunksPerBlock}MD5-of-${size}${crc}`, bytes };
}

async function digestOf(
  { dial }: Session,
  path: string,
  { poolId, block, locations, token }: LocatedBlock,
): Promise<Buffer> {
  const failures: string[] = [];
  for (const node of locations) {
    try {
      const digest = { subject: { block: { poolId, ...block, token } } };
      const { link, reply } = await startOperation(dial, node, { kind: "digest", digest });
      link.close();
      if (reply.digest) return reply.digest.value;
      failures.push(`${node.nodeName}: ${reply.reason}`);
    } catch (error) {
      failures.push(`${node.nodeName}: ${messageOf(error)}`);
    }
  }
  const why = failures.join("; ") || "no DataNode has reported it";
  throw new HowdahError("ioFailure", `Could not obtain the checksum of blk_${block.id} of ${path}: ${why}`);
}
