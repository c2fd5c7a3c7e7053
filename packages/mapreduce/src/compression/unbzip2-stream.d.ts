declare module "unbzip2-stream/lib/bit_iterator.js" {
  export interface Bits {
    bytesRead: number;
  }
  export default function bitIterator(nextBuffer: () => Buffer): Bits;
}

declare module "unbzip2-stream/lib/bzip2.js" {
  import type { Bits } from "unbzip2-stream/lib/bit_iterator.js";

  const bzip2: {
    /** Gives the block size, in units of 100,000 bytes. */
    header(bits: Bits): number;
    /** Decodes one block. Gives the stream's CRC so far, or null at the stream's end. */
    decompress(bits: Bits, write: (byte: number) => void, work: Int32Array, size: number, crc: number): number | null;
  };
  export default bzip2;
}
