import type { Codec } from "../compression";
import type { Bytes } from "../job";

/** An order of keys other than that of their bytes. Each key is taken apart once, and then compared many times. */
export interface KeyOrder<Parsed = unknown> {
  /** What it returns may be a window on the key's bytes, but not the key object itself, which moves on. */
  parse(key: Bytes): Parsed;
  compare(a: Parsed, b: Parsed): number;
}

/** What all the runs of one job have in common. */
export interface RunFormat {
  order?: KeyOrder;
  codec?: Codec;
}
