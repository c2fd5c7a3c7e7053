/** How keys and values become bytes between map and reduce. Keys are sorted as bytes, so each encoding keeps order. */
import { Bytes } from "./bytes";
import { appendText, emptied, reserve } from "./writing";

/** One of `types`. */
export interface RecordType<T> {
  /** @internal Returns the value's bytes: in the scratch, unless they exist already. */
  encode(value: T, scratch: Bytes): Bytes;
  decode(bytes: Bytes): T;
  /** @internal Only for a type of numbers, which can be held without encoding them: whether a value is of it. */
  isOwnNumber?(value: unknown): boolean;
}

function mismatch(type: string, value: unknown): TypeError {
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 50)) : String(value).slice(0, 50);
  return new TypeError(`The job declares types.${type}, but emitted ${shown} (${typeof value})`);
}

const text: RecordType<string> = {
  encode(value, scratch) {
    if (typeof value !== "string") throw mismatch("text", value);
    return appendText(emptied(scratch), value);
  },
  decode: (bytes) => bytes.toString(),
};

const bytes: RecordType<Bytes> = {
  encode(value) {
    if (!(value instanceof Bytes)) throw mismatch("bytes", value);
    return value;
  },
  decode: (value) => value,
};

// The first byte is 0x80 plus a small number itself, or tells how many bytes follow: the more, the further from 0x80.
const zeroTag = 0x80;
const lastSmallTag = 0xf7;

const integer: RecordType<number> = {
  isOwnNumber: (value) => Number.isSafeInteger(value),
  encode(value, scratch) {
    if (!Number.isSafeInteger(value)) throw mismatch("integer", value);
    reserve(emptied(scratch), 8);
    const { buffer } = scratch;
    let count = 0;
    if (value >= 0 && value <= lastSmallTag - zeroTag) buffer[0] = zeroTag + value;
    else {
      let magnitude = Math.abs(value);
      for (let limit = 1; magnitude >= limit; limit *= 256) count++;
      buffer[0] = value > 0 ? lastSmallTag + count : zeroTag - count;
      for (let index = count; index > 0; index--, magnitude = Math.floor(magnitude / 256)) {
        buffer[index] = value > 0 ? magnitude : ~magnitude;
      }
    }
    scratch.end = 1 + count;
    return scratch;
  },
  decode({ buffer, start, end }) {
    const tag = buffer[start] as number;
    if (end - start === 1) return tag - zeroTag;
    const flip = tag < zeroTag ? 0xff : 0;
    let magnitude = 0;
    for (let index = start + 1; index < end; index++) magnitude = magnitude * 256 + ((buffer[index] as number) ^ flip);
    return flip ? -magnitude : magnitude;
  },
};

const signBit = 1 << 31;
const floatBits = new DataView(new ArrayBuffer(8));

// IEEE 754 sorts as bytes once a positive number has its sign bit flipped, and a negative one all of its bits.
const float: RecordType<number> = {
  isOwnNumber: (value) => typeof value === "number",
  encode(value, scratch) {
    if (typeof value !== "number") throw mismatch("float", value);
    reserve(emptied(scratch), 8);
    floatBits.setFloat64(0, Number.isNaN(value) ? Number.NaN : value + 0);
    const flip = floatBits.getInt32(0) >> 31;
    scratch.words.setInt32(0, floatBits.getInt32(0) ^ (flip | signBit));
    scratch.words.setInt32(4, floatBits.getInt32(4) ^ flip);
    scratch.end = 8;
    return scratch;
  },
  decode({ words, start }) {
    const flip = ~words.getInt32(start) >> 31;
    floatBits.setInt32(0, words.getInt32(start) ^ (flip | signBit));
    floatBits.setInt32(4, words.getInt32(start + 4) ^ flip);
    return floatBits.getFloat64(0);
  },
};

function refuseCollections(_name: string, part: unknown): unknown {
  if (!(part instanceof Set || part instanceof Map)) return part;
  throw new TypeError(`JSON would turn a ${part.constructor.name} into {}. Emit an array or a plain object.`);
}

function json<T>(): RecordType<T> {
  return {
    encode(value, scratch) {
      const encoded: string | undefined = JSON.stringify(value);
      if (encoded === undefined) throw mismatch("json()", value);
      if (encoded.includes("{}")) JSON.stringify(value, refuseCollections);
      return appendText(emptied(scratch), encoded);
    },
    decode: (encoded) => JSON.parse(encoded.toString()),
  };
}

/** Makes bytes end by themselves, in the same order: a 0 among them is followed by 255, and the end is 0, 0. */
function appendTerminated(target: Bytes, { buffer, start, end }: Bytes): void {
  reserve(target, 2 * (end - start) + 2);
  for (let index = start; index < end; index++) {
    target.buffer[target.end++] = buffer[index] as number;
    if (buffer[index] === 0) target.buffer[target.end++] = 0xff;
  }
  target.buffer[target.end++] = 0;
  target.buffer[target.end++] = 0;
}

/** Takes them from the start of the source, each byte with the bits of `flip` turned over. */
function takeTerminated(source: Bytes, flip: number): Bytes {
  const bytes = Buffer.allocUnsafe(source.length);
  for (let count = 0; ; count++) {
    bytes[count] = (source.buffer[source.start++] as number) ^ flip;
    if (bytes[count] === 0 && source.buffer[source.start++] === flip) return Bytes.from(bytes.subarray(0, count));
  }
}

function tuple<const Parts extends unknown[]>(
  ...parts: { [Index in keyof Parts]: RecordType<Parts[Index]> }
): RecordType<Parts> {
  const partScratch = new Bytes();
  return {
    encode(value, scratch) {
      if (!Array.isArray(value) || value.length !== parts.length) throw mismatch(`tuple() of ${parts.length}`, value);
      emptied(scratch);
      for (const [index, part] of parts.entries()) appendTerminated(scratch, part.encode(value[index], partScratch));
      return scratch;
    },
    decode(encoded) {
      const rest = encoded.slice(0);
      return parts.map((part) => part.decode(takeTerminated(rest, 0))) as Parts;
    },
  };
}

function descending<T>(type: RecordType<T>): RecordType<T> {
  const innerScratch = new Bytes();
  return {
    encode(value, scratch) {
      appendTerminated(emptied(scratch), type.encode(value, innerScratch));
      for (let index = 0; index < scratch.end; index++) (scratch.buffer[index] as number) ^= 0xff;
      return scratch;
    },
    decode: (encoded) => type.decode(takeTerminated(encoded.slice(0), 0xff)),
  };
}

export const types = {
  /** A string. Keys sort by their UTF-8 bytes, as Hadoop's Text does. */
  text,
  /** Raw bytes, never decoded. */
  bytes,
  /** A whole number within ±(2^53 - 1). Keys sort by value. */
  integer,
  /** Any number. Keys sort by value. */
  float,
  /** Whatever JSON can hold. Keys are equal, and sort, as their JSON text does. */
  json,
  /** An array with one item of each type. Keys sort by the first item, then by the second, and so on. */
  tuple,
  /** The same values as the type's, in the opposite order. */
  descending,
};
