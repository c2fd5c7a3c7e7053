import { closeSync, openSync } from "node:fs";
import { HowdahError, messageOf } from "@howdah/platform";
import { crc32c } from "@node-rs/crc32";
import { Bytes } from "../job";
import { emptied, reserve } from "../job/writing";
import { readFully } from "./local-files";
import type { RunFormat } from "./ordering";
import { digitOf, readRecord } from "./record";
import { type Extent, frameHeaderBytes } from "./run-layout";

/** Sorted records of one partition, in a file or in memory. One that was fetched names the attempt that made it. */
export type Segment = ((Extent & { path: string }) | { bytes: Buffer; length: number }) & { origin?: string };

export class DamagedSegment extends HowdahError {
  constructor(
    readonly origin: string | undefined,
    problem: string,
  ) {
    super("corrupt", `The output of ${origin ?? "a sort"} is damaged: ${problem}.`);
  }
}

/** Above every key's digit. */
export const exhausted = 1 << 26;

/** Steps through a segment. No record is given out before its frame has matched its checksum. */
export class SegmentReader {
  readonly key = new Bytes();
  readonly value = new Bytes();
  /** The key's first digit, which settles most comparisons. With an order of the job's own, it is always 0. */
  digit = exhausted;
  parsedKey: unknown;
  /** The current frame's records that have not been used. */
  private readonly frame = new Bytes();
  private readonly scratch = new Bytes();
  private descriptor: number | undefined;
  private position = 0;

  constructor(
    private readonly segment: Segment,
    private readonly format: RunFormat,
  ) {}

  get remainingBytes(): number {
    return this.segment.length - this.position + (this.format.codec ? 0 : this.frame.length);
  }

  /** Moves to the next record. The one before is no longer good. */
  advance(): void {
    const { frame, key, value } = this;
    if (frame.start === frame.end && !this.nextFrame()) {
      this.digit = exhausted;
      return;
    }
    readRecord(frame, frame.start, key, value);
    frame.start = value.end;
    const { order } = this.format;
    this.digit = order ? 0 : digitOf(key, 0);
    if (order) this.parsedKey = order.parse(key);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private nextFrame(): boolean {
    if (this.position === this.segment.length) return false;
    const header = this.take(frameHeaderBytes);
    const [length, checksum] = [header.readUInt32BE(), header.readUInt32BE(4)];
    const bytes = this.take(length);
    if (length === 0 || crc32c(bytes) !== checksum) throw this.damaged("it does not match its checksum");
    this.frame.cover(this.format.codec?.decompress(bytes) ?? bytes);
    return true;
  }

  private take(count: number): Buffer {
    const { segment, scratch, position } = this;
    this.position += count;
    if (this.position > segment.length) throw this.damaged("a frame goes past its end");
    if ("bytes" in segment) return segment.bytes.subarray(position, this.position);
    reserve(emptied(scratch), count);
    const bytes = scratch.buffer.subarray(0, count);
    try {
      this.descriptor ??= openSync(segment.path, "r");
      readFully(this.descriptor, bytes, segment.offset + position);
    } catch (error) {
      throw this.damaged(messageOf(error));
    }
    return bytes;
  }

  private damaged(problem: string): DamagedSegment {
    return new DamagedSegment(this.segment.origin, problem);
  }
}
