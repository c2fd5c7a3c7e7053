import { pipeline, type Transform } from "node:stream";
import zlib from "node:zlib";
import { type Codec, maxPlainBytes } from "./codec";

const streaming = { chunkSize: 256 * 1024 };
const limited = { maxOutputLength: maxPlainBytes };

/** Node passes over whatever follows a stream's end. That may be data, so here it is an error unless it is padding. */
async function* through(create: () => Transform & zlib.Zlib, source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const stream = create();
  let dataEnd = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    let position = 0;
    for await (const bytes of source) {
      const last = bytes.findLastIndex((byte) => byte !== 0);
      if (last >= 0) dataEnd = position + last + 1;
      position += bytes.length;
      yield bytes;
    }
  }
  // A failure of either stream comes out of the iteration.
  yield* pipeline(counted(), stream, () => {});
  if (stream.bytesWritten < dataEnd) throw new Error(`there is more after its end, at byte ${stream.bytesWritten}`);
}

export const gzip: Codec = {
  compress: (bytes) => zlib.gzipSync(bytes),
  compressor: () => zlib.createGzip(streaming),
  decompress: (bytes) => zlib.gunzipSync(bytes, limited),
  decompressStream: (source) => through(() => zlib.createGunzip(streaming), source),
};

export const deflate: Codec = {
  compress: (bytes) => zlib.deflateSync(bytes),
  compressor: () => zlib.createDeflate(streaming),
  decompress: (bytes) => zlib.inflateSync(bytes, limited),
  decompressStream: (source) => through(() => zlib.createInflate(streaming), source),
};
