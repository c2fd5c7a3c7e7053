/** The classes of Hadoop's that a SequenceFile's keys and values may have, and their bytes. */
import { HowdahError, javaDouble, javaFloat } from "@howdah/platform";
import { Bytes } from "./bytes";
import { append, reserve } from "./writing";

export type WritableName =
  | "Text"
  | "BytesWritable"
  | "IntWritable"
  | "LongWritable"
  | "VIntWritable"
  | "VLongWritable"
  | "FloatWritable"
  | "DoubleWritable"
  | "BooleanWritable"
  | "NullWritable";

/** @internal */
export interface Writable {
  name: WritableName;
  /** Text comes as Bytes, and a long beyond 2^53 as a bigint. */
  read(bytes: Bytes): unknown;
  /** Returns false for a value that is not of the class. */
  write(target: Bytes, value: unknown): boolean;
  /** What Java's toString gives, where that is not JavaScript's. */
  print?(value: never): string;
}

/** @internal */
export interface SequenceRecord {
  key: Bytes;
  value: Bytes;
  keyType: Writable;
  valueType: Writable;
}

/** @internal Hadoop's variable-length integer: one byte from -112 to 127, or else a sign and a count, then the bytes. */
export function writeVLong(target: Bytes, value: number | bigint): void {
  reserve(target, 9);
  if (value >= -112 && value <= 127) {
    target.words.setInt8(target.end++, Number(value));
    return;
  }
  const hex = (value < 0 ? ~BigInt(value) : value).toString(16);
  const count = Math.ceil(hex.length / 2);
  target.words.setInt8(target.end++, (value < 0 ? -120 : -112) - count);
  target.end += target.buffer.write(hex.padStart(2 * count, "0"), target.end, "hex");
}

/** @internal */
export function vLongBytes(firstByte: number): number {
  const first = (firstByte << 24) >> 24;
  return first >= -112 ? 1 : first < -120 ? -119 - first : -111 - first;
}

/** @internal Takes it from the start of the bytes. */
export function takeVLong(source: Bytes): number | bigint {
  const first = source.words.getInt8(source.start);
  const encoded = source.slice(1, vLongBytes(first));
  source.start = encoded.end;
  if (first >= -112) return first;
  const magnitude = BigInt(`0x${encoded.toString("hex")}`);
  return narrowed(first < -120 ? ~magnitude : magnitude);
}

function narrowed(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function fitsBits(bits: number, value: unknown): value is number | bigint {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) return false;
  return BigInt.asIntN(bits, BigInt(value as number)) === BigInt(value as number);
}

function fixed<T>(
  name: WritableName,
  size: number,
  accepts: (value: unknown) => boolean,
  get: (words: DataView, at: number) => unknown,
  set: (words: DataView, at: number, value: T) => void,
): Writable {
  return {
    name,
    read: (bytes) => get(bytes.words, bytes.slice(0, size).start),
    write(target, value) {
      if (!accepts(value)) return false;
      reserve(target, size);
      set(target.words, target.end, value as T);
      target.end += size;
      return true;
    },
  };
}

function variable(name: WritableName, bits: number): Writable {
  return {
    name,
    read: (bytes) => takeVLong(bytes.slice(0)),
    write(target, value) {
      if (fitsBits(bits, value)) writeVLong(target, value);
      return fitsBits(bits, value);
    },
  };
}

function sized(name: WritableName, length: Writable): Writable {
  return {
    name,
    read: (bytes) => bytes.slice(length === int ? 4 : vLongBytes(bytes.at(0))),
    write(target, value) {
      const bytes = typeof value === "string" || value instanceof Uint8Array ? Bytes.from(value) : value;
      if (!(bytes instanceof Bytes)) return false;
      length.write(target, bytes.length);
      append(target, bytes);
      return true;
    },
  };
}

const isNumber = (value: unknown): boolean => typeof value === "number";

const vInt = variable("VIntWritable", 32);
const int = fixed<number>(
  "IntWritable",
  4,
  (value) => fitsBits(32, value),
  (words, at) => words.getInt32(at),
  (words, at, value) => words.setInt32(at, Number(value)),
);

const writables: Writable[] = [
  sized("Text", vInt),
  { ...sized("BytesWritable", int), print: (bytes: Bytes) => bytes.toString("hex").replace(/..(?!$)/g, "$& ") },
  int,
  fixed<number | bigint>(
    "LongWritable",
    8,
    (value) => fitsBits(64, value),
    (words, at) => narrowed(words.getBigInt64(at)),
    (words, at, value) => words.setBigInt64(at, BigInt(value)),
  ),
  vInt,
  variable("VLongWritable", 64),
  {
    ...fixed<number>(
      "FloatWritable",
      4,
      isNumber,
      (words, at) => words.getFloat32(at),
      (words, at, value) => words.setFloat32(at, value),
    ),
    print: javaFloat,
  },
  {
    ...fixed<number>(
      "DoubleWritable",
      8,
      isNumber,
      (words, at) => words.getFloat64(at),
      (words, at, value) => words.setFloat64(at, value),
    ),
    print: javaDouble,
  },
  fixed<boolean>(
    "BooleanWritable",
    1,
    (value) => typeof value === "boolean",
    (words, at) => words.getUint8(at) !== 0,
    (words, at, value) => words.setUint8(at, Number(value)),
  ),
  {
    name: "NullWritable",
    read: () => null,
    write: (_, value) => value === null || value === undefined,
    print: () => "(null)",
  },
];

/** @internal */
export const writablePackage = "org.apache.hadoop.io.";

/** @internal With or without its package. */
export function writableNamed(className: string, subject = "A SequenceFile"): Writable {
  const found = writables.find(({ name }) => className === name || className === writablePackage + name);
  if (found) return found;
  const known = writables.map(({ name }) => name).join(", ");
  throw new HowdahError("invalidArgument", `${subject} has the class ${className}, and Howdah knows only ${known}.`);
}
