/** Writes what input/sequence-reader.ts reads. */
import { inspect } from "node:util";
import { codecPackage, type NamedCodec } from "../compression";
import { markerEscape, sequenceMagic } from "../input/sequence-reader";
import { Bytes, type WritableName } from "../job";
import { type Writable, writableNamed, writablePackage, writeVLong } from "../job/writables";
import { append, emptied } from "../job/writing";
import type { Encoder } from "./encoders";

// Both as in Hadoop.
const bytesBetweenMarkers = 100 * 1024;
const blockBytes = 1_000_000;

const [text, int] = [writableNamed("Text"), writableNamed("IntWritable")];

interface SequenceOptions {
  key: WritableName;
  value: WritableName;
  compression: { codec: NamedCodec; hasBlocks: boolean } | undefined;
  /** Random bytes, by which a reader finds its footing in the middle of the file. */
  hash: Buffer;
}

export class SequenceEncoder implements Encoder {
  private readonly keyType: Writable;
  private readonly valueType: Writable;
  private readonly marker: Bytes;
  private readonly held = {
    keyLengths: new Bytes(),
    keys: new Bytes(),
    valueLengths: new Bytes(),
    values: new Bytes(),
  };
  private heldRecords = 0;
  private sinceMarker = 0;

  constructor(private readonly options: SequenceOptions) {
    this.keyType = writableNamed(options.key);
    this.valueType = writableNamed(options.value);
    this.marker = Bytes.from(Buffer.concat([markerEscape, options.hash]));
  }

  start(target: Bytes): void {
    const { key, value, compression, hash } = this.options;
    append(target, Bytes.from(sequenceMagic));
    for (const name of [key, value]) text.write(target, writablePackage + name);
    append(target, Bytes.from(Buffer.of(compression ? 1 : 0, compression?.hasBlocks ? 1 : 0)));
    if (compression) text.write(target, codecPackage + compression.codec.name);
    const metadataEntries = 0;
    int.write(target, metadataEntries);
    append(target, Bytes.from(hash));
  }

  write(target: Bytes, key: unknown, value: unknown): void {
    const { keyLengths, keys, valueLengths, values } = this.held;
    const { compression } = this.options;
    const [keyLength, valueLength] = [serialize(this.keyType, keys, key), serialize(this.valueType, values, value)];
    if (compression?.hasBlocks) {
      writeVLong(keyLengths, keyLength);
      writeVLong(valueLengths, valueLength);
      if (++this.heldRecords + keys.length + values.length >= blockBytes) this.finish(target);
      return;
    }
    if (this.sinceMarker >= bytesBetweenMarkers) {
      append(target, this.marker);
      this.sinceMarker = 0;
    }
    const stored = compression ? Bytes.from(compression.codec.compress(values.asBuffer())) : values;
    int.write(target, keyLength + stored.length);
    int.write(target, keyLength);
    append(append(target, keys), stored);
    this.sinceMarker += 8 + keyLength + stored.length;
    emptied(keys);
    emptied(values);
  }

  finish(target: Bytes): void {
    const codec = this.options.compression?.codec;
    if (!codec || this.heldRecords === 0) return;
    writeVLong(append(target, this.marker), this.heldRecords);
    for (const section of Object.values(this.held)) {
      text.write(target, codec.compress(section.asBuffer()));
      emptied(section);
    }
    this.heldRecords = 0;
  }
}

/** Returns how many bytes it has added. */
function serialize(type: Writable, target: Bytes, item: unknown): number {
  const start = target.end;
  if (type.write(target, item)) return target.end - start;
  throw new TypeError(`The output declares ${type.name}, but the job wrote ${inspect(item).slice(0, 50)}`);
}
