/** How batches of records lie in `level`. */
import { crc32 } from "node:zlib";

/** A batch is keyed by its last txid, so one seek finds the batch that holds any txid. */
export function keyOf(txId: number): Buffer {
  const key = Buffer.alloc(8);
  key.writeBigUInt64BE(BigInt(txId));
  return key;
}

export function numberIn(key: Buffer): number {
  return Number(key.readBigUInt64BE());
}

/** A CRC32 of the rest, then each record after its 4-byte length. */
export function encodeBatch(records: Buffer[]): Buffer {
  const batch = Buffer.allocUnsafe(records.reduce((bytes, record) => bytes + 4 + record.length, 4));
  let position = 4;
  for (const record of records) {
    position = batch.writeUInt32BE(record.length, position);
    position += record.copy(batch, position);
  }
  batch.writeUInt32BE(crc32(batch.subarray(4)));
  return batch;
}

/** Undefined if it is damaged. */
export function decodeBatch(batch: Buffer): Buffer[] | undefined {
  if (batch.length < 4 || batch.readUInt32BE() !== crc32(batch.subarray(4))) return undefined;
  const records: Buffer[] = [];
  for (let position = 4; position < batch.length; ) {
    const end = position + 4 + batch.readUInt32BE(position);
    records.push(batch.subarray(position + 4, end));
    position = end;
  }
  return records;
}
