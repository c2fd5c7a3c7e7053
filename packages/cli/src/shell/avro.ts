import { randomUUID } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { copiesOf, HowdahError, messageOf } from "@howdah/platform";
import avro from "avsc";
import { uncompressSync } from "snappy";

const snappyChecksumBytes = 4;

/** One line for each record of an Avro container file, in Avro's own JSON. */
export async function* avroAsJson(content: AsyncIterable<Buffer>, shown: string): AsyncGenerator<string> {
  // JSON.stringify cannot write a number of 64 bits, so each travels as a marked string.
  const mark = randomUUID();
  const long = avro.types.LongType.__with({
    fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
    toBuffer: (value: bigint) => Buffer.from(BigInt64Array.of(value).buffer),
    fromJSON: BigInt,
    toJSON: (value: bigint) => mark + value,
    isValid: (value: unknown) => typeof value === "bigint",
    compare: (a: bigint, b: bigint) => Number(a > b) - Number(a < b),
  });
  let type: avro.Type | undefined;
  const decoder = new avro.streams.BlockDecoder({
    codecs: {
      ...avro.streams.BlockDecoder.defaultCodecs(),
      snappy(bytes, done) {
        Promise.resolve(bytes.subarray(0, -snappyChecksumBytes))
          .then((block) => uncompressSync(block) as Buffer)
          .then((block) => done(null, block), done);
      },
    },
    parseHook(schema) {
      const typeHook = (part: unknown): avro.Type | undefined =>
        part === "long" || (part as { type?: unknown }).type === "long" ? long : undefined;
      type = avro.Type.forSchema(schema, { wrapUnions: true, typeHook });
      return type;
    },
  });
  const feeding = Promise.allSettled([pipeline(copiesOf(content), decoder)]);
  const marked = new RegExp(`"${mark}(-?\\d+)"`, "g");
  try {
    for await (const record of decoder) yield `${type?.toString(record).replace(marked, "$1")}\n`;
  } catch (cause) {
    throw cause instanceof HowdahError
      ? cause
      : new HowdahError("corrupt", `Cannot read ${shown} as Avro: ${messageOf(cause)}`, { cause });
  }
  await feeding;
}
