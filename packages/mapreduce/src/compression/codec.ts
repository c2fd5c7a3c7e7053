import type { Transform } from "node:stream";

export interface Decoder {
  /** Of one whole compressed stream. */
  decompress(bytes: Buffer): Buffer;
  /** Rejects if the stream is damaged or cut short. */
  decompressStream(source: AsyncIterable<Buffer>): AsyncIterable<Buffer>;
}

export interface Codec extends Decoder {
  compress(bytes: Buffer): Buffer;
  compressor(): Transform;
}

/** The most that is decompressed in one piece. */
export const maxPlainBytes = 2 ** 30;
