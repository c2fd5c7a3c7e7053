/** Lines that end with a delimiter of the job's choosing. As in LineReader, each goes with the end of the one before. */
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import { Bytes } from "../job";
import { positionOf } from "../job/writing";
import type { ByteSource } from "./byte-source";
import { Cursor } from "./cursor";
import { type RecordReader, recordTooLong, withoutByteOrderMark } from "./record-reader";

/** Not so for one such as "\n\n", which can overlap itself: where it falls depends on where the search began. */
export function canBeFoundMidway(delimiter: string): boolean {
  for (let length = 1; length < delimiter.length; length++)
    if (delimiter.endsWith(delimiter.slice(0, length))) return false;
  return true;
}

export class DelimitedReader implements RecordReader {
  offset = 0;
  private readonly cursor: Cursor;
  private readonly delimiter: Bytes;
  private readonly line = new Bytes();
  private readonly pieceEnd: number;
  /** How many of the unread bytes are known not to start a delimiter. */
  private searched = 0;
  private isSkipping: boolean;
  private isAtFileEnd = false;

  constructor(
    openAt: (offset: number) => ByteSource,
    private readonly piece: Piece,
    private readonly maxBytes: number,
    delimiter: string,
  ) {
    this.delimiter = Bytes.from(delimiter);
    const start = Math.max(0, piece.start - this.delimiter.length + 1);
    this.cursor = new Cursor(openAt(start), start);
    this.pieceEnd = piece.start + piece.length;
    this.isSkipping = piece.start > 0;
  }

  async fill(): Promise<boolean> {
    const { cursor, delimiter } = this;
    if (this.isSkipping) {
      if (!(await cursor.skipTo(delimiter.asBuffer(), this.pieceEnd))) return false;
      cursor.unread.start += delimiter.length;
      this.isSkipping = false;
    }
    if (this.isAtFileEnd || cursor.offset > this.pieceEnd) return false;
    this.isAtFileEnd = !(await cursor.readMore());
    return true;
  }

  next(): Bytes | undefined {
    const { cursor, delimiter, line, piece, maxBytes } = this;
    const { unread, offset } = cursor;
    if (offset > this.pieceEnd || unread.length === 0) return undefined;
    const ending = positionOf(delimiter, unread, unread.start + this.searched);
    const isWhole = ending < unread.end || this.isAtFileEnd;
    this.searched = isWhole ? 0 : Math.max(0, unread.length - delimiter.length + 1);
    if ((isWhole ? ending - unread.start : this.searched) > maxBytes)
      throw recordTooLong("line", piece.path, offset, maxBytes);
    if (!isWhole) return undefined;
    this.offset = offset;
    line.pointAt(unread, unread.start, ending);
    unread.start = Math.min(unread.end, ending + delimiter.length);
    return offset === 0 ? withoutByteOrderMark(line, piece.path) : line;
  }
}
