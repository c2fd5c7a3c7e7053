import { HowdahError } from "@howdah/platform";
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import { Bytes } from "../job";
import { append, emptied } from "../job/writing";
import type { ByteSource } from "./byte-source";
import type { RecordReader } from "./record-reader";

/** A record belongs to the piece in which it starts. */
export class FixedLengthReader implements RecordReader {
  private readonly source: ByteSource;
  private readonly end: number;
  private position: number;
  private readonly chunk = new Bytes();
  /** The start of a record that began in an earlier chunk. */
  private readonly carried = new Bytes();
  private readonly record = new Bytes();

  constructor(
    openAt: (offset: number) => ByteSource,
    private readonly piece: Piece,
    private readonly recordBytes: number,
  ) {
    const roundUp = (offset: number): number => Math.ceil(offset / recordBytes) * recordBytes;
    this.position = roundUp(piece.start);
    this.end = roundUp(piece.start + piece.length);
    this.source = openAt(this.position);
  }

  get offset(): number {
    return this.position - this.chunk.length - this.recordBytes;
  }

  async fill(): Promise<boolean> {
    const bytes = this.position < this.end ? await this.source.read() : undefined;
    if (!bytes && this.carried.length > 0) {
      const problem = `has ${this.position} bytes, which is not a whole number of ${this.recordBytes}-byte records`;
      throw new HowdahError("invalidArgument", `${this.piece.path} ${problem}.`);
    }
    if (!bytes) return false;
    this.chunk.cover(bytes.subarray(0, Math.min(bytes.length, this.end - this.position)));
    this.position += this.chunk.length;
    return true;
  }

  next(): Bytes | undefined {
    const { chunk, carried, record, recordBytes } = this;
    record.pointAt(chunk, chunk.start, Math.min(chunk.end, chunk.start + recordBytes - carried.end));
    chunk.start = record.end;
    if (record.length === recordBytes) return record;
    if (append(carried, record).length < recordBytes) return undefined;
    return record.pointAt(emptied(carried), 0, recordBytes);
  }
}
