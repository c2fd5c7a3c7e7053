/** Hadoop's framing: a block is its plain length, then raw Snappy chunks that add up to it, each after its own length. */
import { Transform } from "node:stream";
import { compressSync, uncompressSync } from "snappy";
import type { Codec } from "./codec";

// Hadoop's reader has a buffer of 256 KiB, for a chunk both before and after.
const blockBytes = 128 * 1024;
const maxChunkBytes = 64 * 2 ** 20;

function compress(bytes: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let start = 0; start < bytes.length; start += blockBytes) {
    const plain = bytes.subarray(start, start + blockBytes);
    const [lengths, chunk] = [Buffer.alloc(8), compressSync(plain)];
    lengths.writeUInt32BE(plain.length);
    lengths.writeUInt32BE(chunk.length, 4);
    parts.push(lengths, chunk);
  }
  return Buffer.concat(parts);
}

class Unframer {
  private unread: Buffer = Buffer.alloc(0);
  private leftInBlock = 0;

  *take(bytes: Buffer): Generator<Buffer> {
    this.unread = this.unread.length === 0 ? bytes : Buffer.concat([this.unread, bytes]);
    while (this.unread.length >= 4) {
      const length = this.unread.readUInt32BE();
      if (this.leftInBlock === 0) {
        this.leftInBlock = length;
        this.unread = this.unread.subarray(4);
        continue;
      }
      if (length > maxChunkBytes) throw new Error("it is not in Hadoop's Snappy format");
      if (this.unread.length < 4 + length) return;
      const plain = uncompressSync(this.unread.subarray(4, 4 + length), { asBuffer: true }) as Buffer;
      this.unread = this.unread.subarray(4 + length);
      this.leftInBlock -= plain.length;
      if (this.leftInBlock < 0) throw new Error("a block is longer than it says");
      yield plain;
    }
  }

  end(): void {
    if (this.unread.length > 0 || this.leftInBlock > 0) throw new Error("unexpected end of file");
  }
}

export const snappy: Codec = {
  compress,
  compressor: () => new Transform({ transform: (bytes, _encoding, done) => done(null, compress(bytes)) }),
  decompress(bytes) {
    const unframer = new Unframer();
    const plain = Buffer.concat([...unframer.take(bytes)]);
    unframer.end();
    return plain;
  },
  async *decompressStream(source) {
    const unframer = new Unframer();
    for await (const bytes of source) yield* unframer.take(bytes);
    unframer.end();
  },
};
