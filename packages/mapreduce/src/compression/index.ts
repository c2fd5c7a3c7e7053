/** Hadoop's codecs, by the names of their classes. Each loads when it is first used. */
import { HowdahError } from "@howdah/platform";
import type { Codec, Decoder } from "./codec";

export type { Codec, Decoder } from "./codec";

const deflate = { suffix: ".deflate", load: async () => (await import("./zlib")).deflate };

const codecs = {
  DefaultCodec: deflate,
  DeflateCodec: deflate,
  GzipCodec: { suffix: ".gz", load: async () => (await import("./zlib")).gzip },
  SnappyCodec: { suffix: ".snappy", load: async () => (await import("./snappy")).snappy },
};

const decoders = { ...codecs, BZip2Codec: { suffix: ".bz2", load: async () => (await import("./bzip2")).bzip2 } };

export const codecPackage = "org.apache.hadoop.io.compress.";

export type NamedCodec = Codec & { name: string; suffix: string };

export async function loadCodec(name: keyof typeof codecs): Promise<NamedCodec> {
  return { ...(await codecs[name].load()), name, suffix: codecs[name].suffix };
}

export function loadDecoder(className: string, path: string): Promise<Decoder> {
  const found = Object.entries(decoders).find(([name]) => codecPackage + name === className);
  if (found) return found[1].load();
  throw unknownCodec(path, className);
}

/** Tells by the file's suffix. Undefined for a plain file. */
export function decoderFor(path: string): (() => Promise<Decoder>) | undefined {
  const unknown = /\.(zst|lz4|lzo|lzo_deflate|xz)$/i.exec(path);
  if (unknown) throw unknownCodec(path, unknown[1] as string);
  return Object.values(decoders).find(({ suffix }) => path.toLowerCase().endsWith(suffix))?.load;
}

function unknownCodec(path: string, codec: string): HowdahError {
  const known = "gzip, deflate, Snappy and bzip2";
  return new HowdahError("invalidArgument", `${path} is compressed with ${codec}, and Howdah reads only ${known}.`);
}
