/** Holds one partition of the maps' outputs: in memory while there is room, and after that on the local disk. */
import { closeSync, fstatSync, openSync } from "node:fs";
import { messageOf } from "@howdah/platform";
import type { MapOutput } from "@howdah/rpc/generated/mapreduce";
import { readFully, writeFully } from "../sorting/local-files";
import { decodeIndexEntry, indexEntryBytes, runPath } from "../sorting/run-layout";
import type { Segment } from "../sorting/segment-reader";
import { FetchFailure, type ShuffleClient } from "./client";
import { transferBytes } from "./messages";

interface FetcherOptions {
  client: ShuffleClient;
  applicationId: string;
  partition: number;
  memory: Buffer;
  maxSegmentsInMemory: number;
  overflowPath: string;
  /** This node. Its own maps' files are read where they are. */
  local: { nodeUuid: string; directories: string[] };
  onBytes(): void;
}

// A smaller local segment is better off in memory than as one more open file in the merge.
const minInPlaceBytes = 1024 * 1024;

export class Fetcher {
  private usedMemory = 0;
  private segmentsInMemory = 0;
  private readonly overflow: number;
  private usedOverflow = 0;
  private readonly spareBuffers: Buffer[] = [];

  constructor(private readonly options: FetcherOptions) {
    this.overflow = openSync(options.overflowPath, "w");
  }

  async fetch({ attemptId, nodeUuid, shuffle, runs }: MapOutput): Promise<Segment[]> {
    const { client, applicationId, partition, local } = this.options;
    const segments: Segment[] = [];
    for (const run of runs) {
      const segment =
        nodeUuid === local.nodeUuid
          ? this.locate(run)
          : await client.download(shuffle, { applicationId, run, partition }, (length, read) =>
              this.receive(length, read),
            );
      if (segment.length > 0) segments.push({ ...segment, origin: attemptId });
    }
    return segments;
  }

  close(): void {
    this.options.client.close();
    closeSync(this.overflow);
  }

  private locate(run: string): Segment {
    const path = runPath(this.options.local.directories, run);
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, "r");
      const entry = Buffer.alloc(indexEntryBytes);
      readFully(descriptor, entry, this.options.partition * indexEntryBytes);
      const { offset, length } = decodeIndexEntry(entry, fstatSync(descriptor).size);
      const bytes = length < minInPlaceBytes ? this.takeMemory(length) : undefined;
      if (bytes) readFully(descriptor, bytes, offset);
      return bytes ? { bytes, length } : { path, offset, length };
    } catch (error) {
      throw new FetchFailure(`Cannot read ${run}: ${messageOf(error)}`, false);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  private async receive(length: number, read: (target: Buffer) => Promise<void>): Promise<Segment> {
    const bytes = this.takeMemory(length);
    const buffer = bytes ?? this.spareBuffers.pop() ?? Buffer.allocUnsafeSlow(transferBytes);
    const offset = this.usedOverflow;
    if (!bytes) this.usedOverflow += length;
    for (let done = 0; done < length; done += transferBytes) {
      const part = bytes ? bytes.subarray(done, done + transferBytes) : buffer.subarray(0, length - done);
      await read(part);
      if (!bytes) writeFully(this.overflow, part, offset + done);
      this.options.onBytes();
    }
    if (!bytes) this.spareBuffers.push(buffer);
    return bytes ? { bytes, length } : { path: this.options.overflowPath, offset, length };
  }

  private takeMemory(length: number): Buffer | undefined {
    const bytes = this.options.memory.subarray(this.usedMemory, this.usedMemory + length);
    if (bytes.length < length || this.segmentsInMemory >= this.options.maxSegmentsInMemory) return undefined;
    this.usedMemory += length;
    if (length > 0) this.segmentsInMemory++;
    return bytes;
  }
}
