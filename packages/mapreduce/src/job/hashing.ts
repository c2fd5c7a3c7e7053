import { Bytes } from "./bytes";

/** @internal Java's hash, over signed bytes. Hadoop's Text starts it at 1. */
export function hadoopHash({ buffer, start, end }: Bytes, seed = 1): number {
  let hash = seed;
  for (let index = start; index < end; index++)
    hash = (Math.imul(hash, 31) + (((buffer[index] as number) << 24) >> 24)) | 0;
  return hash;
}

/** @internal */
export function partitionOfHash(hash: number, reduces: number): number {
  return (hash & 0x7fffffff) % reduces;
}

/** The reducer that a text key goes to by default, as in Hadoop. It suits a partitioner that goes by a part of the key. */
export function partitionOf(text: string | Bytes, reduces: number): number {
  return partitionOfHash(hadoopHash(typeof text === "string" ? Bytes.from(text) : text), reduces);
}
