/**
 * A run is a file of sorted records: an index with an entry for each partition, then each partition's segment.
 * A segment is a row of frames, each a length, a CRC32C and whole records, which may be compressed.
 */
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { HowdahError } from "@howdah/platform";

export interface Extent {
  offset: number;
  length: number;
}

export const indexEntryBytes = 16;
export const frameHeaderBytes = 8;

export function encodeIndexEntry({ offset, length }: Extent, entry: Buffer): void {
  entry.writeUIntBE(offset, 0, 6);
  entry.writeUIntBE(length, 6, 6);
  entry.writeUInt32BE(crc32(entry.subarray(0, 12)), 12);
}

export function decodeIndexEntry(entry: Buffer, fileLength: number): Extent {
  if (entry.readUInt32BE(12) !== crc32(entry.subarray(0, 12))) throw new HowdahError("corrupt", "its index is damaged");
  const [offset, length] = [entry.readUIntBE(0, 6), entry.readUIntBE(6, 6)];
  if (offset + length > fileLength) throw new HowdahError("corrupt", "it ends early");
  return { offset, length };
}

/** A run's name picks its disk, so the writer and the shuffle service agree with no list between them. */
export function runPath(applicationDirectories: string[], name: string): string {
  return join(applicationDirectories[crc32(name) % applicationDirectories.length] as string, name);
}
