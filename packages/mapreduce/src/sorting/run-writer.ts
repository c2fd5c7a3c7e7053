import { closeSync, openSync } from "node:fs";
import { crc32c } from "@node-rs/crc32";
import type { Codec } from "../compression";
import { Bytes } from "../job";
import { emptied, reserve } from "../job/writing";
import { writeFully } from "./local-files";
import { maxHeaderBytes, writeRecord } from "./record";
import { type Extent, encodeIndexEntry, frameHeaderBytes, indexEntryBytes } from "./run-layout";
import type { Segment } from "./segment-reader";
import type { RecordSink } from "./sort-buffer";

const plainFrameBytes = 256 * 1024;
// A merge holds a decompressed frame for each of its segments, even those that are in memory.
const compressedFrameBytes = 64 * 1024;

export interface Run {
  path: string;
  /** By partition. */
  segments: Segment[];
  records: number;
  bytes: number;
}

export function writeRun(
  path: string,
  partitions: number,
  codec: Codec | undefined,
  produce: (sink: RecordSink) => void,
): Run {
  const descriptor = openSync(path, "w");
  try {
    const writer = new RunWriter(descriptor, partitions, codec);
    produce(writer);
    const segments = writer.finish().map((extent) => ({ path, ...extent }));
    return { path, segments, records: writer.records, bytes: segments.reduce((sum, { length }) => sum + length, 0) };
  } finally {
    closeSync(descriptor);
  }
}

class RunWriter implements RecordSink {
  records = 0;
  private readonly extents: Extent[];
  private current: Extent | undefined;
  private position: number;
  private readonly frameBytes: number;
  private readonly pending = emptied(new Bytes().cover(Buffer.allocUnsafeSlow(plainFrameBytes)));
  private readonly header = Buffer.alloc(frameHeaderBytes);

  constructor(
    private readonly descriptor: number,
    partitions: number,
    private readonly codec: Codec | undefined,
  ) {
    this.frameBytes = codec ? compressedFrameBytes : plainFrameBytes;
    this.extents = Array.from({ length: partitions }, () => ({ offset: 0, length: 0 }));
    this.position = partitions * indexEntryBytes;
  }

  startPartition(partition: number): void {
    this.flush();
    this.current = { offset: this.position, length: 0 };
    this.extents[partition] = this.current;
  }

  write(key: Bytes, value: Bytes): void {
    const { pending } = this;
    const bytes = maxHeaderBytes + key.length + value.length;
    if (pending.end + bytes > this.frameBytes) {
      this.flush();
      reserve(pending, bytes);
    }
    writeRecord(pending, key, value);
    this.records++;
  }

  finish(): Extent[] {
    this.flush();
    const index = Buffer.alloc(this.extents.length * indexEntryBytes);
    for (const [partition, extent] of this.extents.entries())
      encodeIndexEntry(extent, index.subarray(partition * indexEntryBytes));
    writeFully(this.descriptor, index, 0);
    return this.extents;
  }

  private flush(): void {
    const { current, header, pending, descriptor } = this;
    if (!current || pending.length === 0) return;
    const bytes = this.codec?.compress(pending.asBuffer()) ?? pending.asBuffer();
    header.writeUInt32BE(bytes.length);
    header.writeUInt32BE(crc32c(bytes), 4);
    writeFully(descriptor, header, this.position);
    writeFully(descriptor, bytes, this.position + frameHeaderBytes);
    this.position += frameHeaderBytes + bytes.length;
    current.length += frameHeaderBytes + bytes.length;
    emptied(pending);
  }
}
