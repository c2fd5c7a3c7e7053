/**
 * Every line belongs to exactly one piece: the one in which the line before it ends. So a reader skips through the
 * first line ending that it meets, unless it starts the file, and reads on past its end to finish its last line.
 */
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import { Bytes } from "../job";
import { append, emptied } from "../job/writing";
import type { ByteSource } from "./byte-source";
import { type RecordReader, recordTooLong, withoutByteOrderMark } from "./record-reader";

const lf = 0x0a;
const cr = 0x0d;

export class LineReader implements RecordReader {
  offset = 0;
  private readonly chunk = new Bytes();
  /** Where in the file the chunk starts. Its own `start` is the first byte that has not been used. */
  private chunkOffset: number;
  private lineOffset: number;
  private readonly pieceEnd: number;
  /** The start of a line that began in an earlier chunk. */
  private readonly carried = new Bytes();
  private readonly line = new Bytes();
  // Searching for each kind of ending only once it has been passed keeps a chunk's search linear.
  private nextLf = -1;
  private nextCr = -1;
  private followsCr = false;
  private isSkipping: boolean;
  private isAtFileEnd = false;

  /** @param isFile Only a file has a byte-order mark. In a command's output, those bytes are data. */
  constructor(
    private readonly source: Pick<ByteSource, "read">,
    private readonly piece: Piece,
    private readonly maxBytes: number,
    private readonly isFile = true,
  ) {
    this.chunkOffset = piece.start;
    this.lineOffset = piece.start;
    this.pieceEnd = piece.start + piece.length;
    this.isSkipping = piece.start > 0;
  }

  async fill(): Promise<boolean> {
    if (this.isAtFileEnd || this.lineOffset > this.pieceEnd) return false;
    this.chunkOffset += this.chunk.end;
    if (this.isSkipping && this.chunkOffset >= this.pieceEnd) return false;
    const bytes = await this.source.read();
    this.isAtFileEnd = bytes === undefined;
    this.chunk.cover(bytes ?? Buffer.alloc(0));
    this.nextLf = -1;
    this.nextCr = -1;
    return true;
  }

  next(): Bytes | undefined {
    const { chunk, line, carried } = this;
    if (this.followsCr && chunk.start < chunk.end) {
      this.followsCr = false;
      if (chunk.at(0) === lf) this.lineOffset = this.chunkOffset + ++chunk.start;
    }
    if (this.lineOffset > this.pieceEnd) return undefined;

    if (this.nextLf < chunk.start) this.nextLf = this.find(lf);
    if (this.nextCr < chunk.start) this.nextCr = this.find(cr);
    const ending = Math.min(this.nextLf, this.nextCr);
    const isWhole = ending < chunk.end || (this.isAtFileEnd && carried.end > 0);
    line.pointAt(chunk, chunk.start, ending);
    chunk.start = Math.min(ending + 1, chunk.end);
    if (!this.isSkipping) {
      if (carried.end + line.length > this.maxBytes)
        throw recordTooLong("line", this.piece.path, this.lineOffset, this.maxBytes);
      if (!isWhole || carried.end > 0) append(carried, line);
    }
    if (!isWhole) return undefined;

    this.offset = this.lineOffset;
    this.followsCr = ending === this.nextCr;
    this.lineOffset = this.chunkOffset + chunk.start;
    if (this.isSkipping) {
      this.isSkipping = false;
      return this.next();
    }
    if (carried.end > 0) line.pointAt(carried, 0, carried.end);
    emptied(carried);
    return this.offset === 0 && this.isFile ? withoutByteOrderMark(line, this.piece.path) : line;
  }

  private find(byte: number): number {
    const { buffer, start, end } = this.chunk;
    const index = buffer.indexOf(byte, start);
    return index < 0 ? end : index;
  }
}
