import { Bytes } from "../job";
import { reserve } from "../job/writing";
import type { ByteSource } from "./byte-source";

/** Holds a source's unread bytes in one piece, for readers whose records may lie across its chunks. */
export class Cursor {
  /** Move its `start` to use bytes up. */
  readonly unread = new Bytes();
  private endOffset: number;

  constructor(
    private readonly source: ByteSource,
    startOffset: number,
  ) {
    this.endOffset = startOffset;
  }

  /** Of the first unread byte. */
  get offset(): number {
    return this.endOffset - this.unread.length;
  }

  /** Resolves to false at the source's end. Windows on earlier bytes are no longer good after it. */
  async readMore(): Promise<boolean> {
    const bytes = await this.source.read();
    if (!bytes) return false;
    const { unread } = this;
    if (unread.start > 0) unread.end = unread.buffer.copy(unread.buffer, 0, unread.start, unread.end);
    unread.start = 0;
    reserve(unread, bytes.length);
    unread.end += bytes.copy(unread.buffer, unread.end);
    this.endOffset += bytes.length;
    return true;
  }

  /** Resolves with whether so many bytes are left. */
  async has(count: number): Promise<boolean> {
    while (this.unread.length < count) if (!(await this.readMore())) return false;
    return true;
  }

  /** Goes to the next occurrence, if one starts before the offset. */
  async skipTo(marker: Buffer, limit: number): Promise<boolean> {
    const { unread } = this;
    for (;;) {
      const index = unread.asBuffer().indexOf(marker);
      unread.start += index >= 0 ? index : Math.max(0, unread.length - marker.length + 1);
      if (this.offset >= limit) return false;
      if (index >= 0) return true;
      if (!(await this.readMore())) return false;
    }
  }
}
