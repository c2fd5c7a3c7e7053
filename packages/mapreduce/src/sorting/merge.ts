import { Bytes } from "../job";
import { append, emptied } from "../job/writing";
import type { KeyOrder, RunFormat } from "./ordering";
import { exhausted, type Segment, SegmentReader } from "./segment-reader";

/**
 * Merges sorted segments and steps through them key by key. It is a tree of losers: each inner node holds the reader
 * that lost there, so after the winner advances, one walk up the tree finds the next.
 */
export class Merge {
  /** The current key. Unlike a value, it stays good while the values are read. */
  readonly key = new Bytes();
  keys = 0;
  records = 0;
  private readonly readers: SegmentReader[] = [];
  private readonly losers: Int32Array;
  private winner = 0;
  private readonly order: KeyOrder | undefined;
  private keyDigit = -1;
  private parsedKey: unknown;
  private isWinnerUsed = false;
  private isInKey = false;

  constructor(segments: Segment[], format: RunFormat) {
    this.order = format.order;
    for (const segment of segments) if (segment.length > 0) this.readers.push(new SegmentReader(segment, format));
    if (this.readers.length === 0) this.readers.push(new SegmentReader({ bytes: Buffer.alloc(0), length: 0 }, format));
    for (const reader of this.readers) reader.advance();
    this.losers = new Int32Array(this.readers.length);
    this.winner = this.play(1);
  }

  /** The key of the latest value. Under an order of the job's own, its bytes may differ from those of `key`. */
  get recordKey(): Bytes {
    return this.order && this.isInKey ? (this.readers[this.winner] as SegmentReader).key : this.key;
  }

  get remainingBytes(): number {
    return this.readers.reduce((sum, reader) => sum + reader.remainingBytes, 0);
  }

  /** Skips what is left of the current key's values. Returns whether there is another key. */
  nextKey(): boolean {
    while (this.nextValue());
    const reader = this.readers[this.winner] as SegmentReader;
    if (reader.digit === exhausted) return false;
    append(emptied(this.key), reader.key);
    this.keyDigit = reader.digit;
    if (this.order) this.parsedKey = this.order.parse(this.key);
    this.isInKey = true;
    this.keys++;
    return true;
  }

  /** Good until the next call. */
  nextValue(): Bytes | undefined {
    if (!this.isInKey) return undefined;
    if (this.isWinnerUsed) {
      const { digit, key, parsedKey } = this.replaceWinner();
      const { order } = this;
      this.isWinnerUsed = false;
      this.isInKey =
        digit === this.keyDigit && (order ? order.compare(parsedKey, this.parsedKey) : key.compare(this.key)) === 0;
      if (!this.isInKey) return undefined;
    }
    this.isWinnerUsed = true;
    this.records++;
    return (this.readers[this.winner] as SegmentReader).value;
  }

  close(): void {
    for (const reader of this.readers) reader.close();
  }

  private replaceWinner(): SegmentReader {
    const { readers, losers } = this;
    let winner = this.winner;
    (readers[winner] as SegmentReader).advance();
    for (let node = (winner + readers.length) >> 1; node > 0; node >>= 1) {
      const rival = losers[node] as number;
      if (!this.precedes(rival, winner)) continue;
      losers[node] = winner;
      winner = rival;
    }
    this.winner = winner;
    return readers[winner] as SegmentReader;
  }

  /** Fills the tree below a node, and returns the winner there. */
  private play(node: number): number {
    if (node >= this.readers.length) return node - this.readers.length;
    const [left, right] = [this.play(2 * node), this.play(2 * node + 1)];
    const leftWins = this.precedes(left, right);
    this.losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private precedes(a: number, b: number): boolean {
    const first = this.readers[a] as SegmentReader;
    const second = this.readers[b] as SegmentReader;
    if (first.digit !== second.digit) return first.digit < second.digit;
    if (first.digit === exhausted) return false;
    const { order } = this;
    return ((order ? order.compare(first.parsedKey, second.parsedKey) : first.key.compare(second.key)) || a - b) < 0;
  }
}
