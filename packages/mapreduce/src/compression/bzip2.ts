/** The library's own stream holds all that a write decodes to, which may be gigabytes. This takes a block at a time. */
import bitIterator, { type Bits } from "unbzip2-stream/lib/bit_iterator.js";
import library from "unbzip2-stream/lib/bzip2.js";
import { Bytes } from "../job";
import { reserve } from "../job/writing";
import type { Decoder } from "./codec";

const maxBlockBytes = 1_000_000;

class Blocks {
  private readonly queue: Buffer[] = [];
  private receivedBytes = 0;
  private bits: Bits | undefined;
  private stream: { work: Int32Array; crc: number } | undefined;

  add(bytes: Buffer): void {
    this.queue.push(bytes);
    this.receivedBytes += bytes.length;
  }

  /** The decoder cannot wait for input, so until the last of it has come, a whole block's worth is kept in hand. */
  *decode({ isLast }: { isLast: boolean }): Generator<Buffer> {
    this.bits ??= bitIterator(() => this.queue.shift() ?? endsEarly());
    while (this.receivedBytes - this.bits.bytesRead > (isLast ? 0 : maxBlockBytes)) {
      this.stream ??= { work: new Int32Array(100_000 * library.header(this.bits)), crc: 0 };
      const plain = new Bytes();
      const write = (byte: number): void => {
        reserve(plain, 1);
        plain.buffer[plain.end++] = byte;
      };
      const { work } = this.stream;
      const crc = library.decompress(this.bits, write, work, work.length, this.stream.crc);
      this.stream = crc === null ? undefined : { work, crc };
      if (plain.length > 0) yield plain.asBuffer();
    }
    if (isLast && this.stream) endsEarly();
  }
}

function endsEarly(): never {
  throw new Error("unexpected end of file");
}

export const bzip2: Decoder = {
  decompress(bytes) {
    const blocks = new Blocks();
    blocks.add(bytes);
    return Buffer.concat([...blocks.decode({ isLast: true })]);
  },
  async *decompressStream(source) {
    const blocks = new Blocks();
    for await (const bytes of source) {
      blocks.add(bytes);
      yield* blocks.decode({ isLast: false });
    }
    yield* blocks.decode({ isLast: true });
  },
};
