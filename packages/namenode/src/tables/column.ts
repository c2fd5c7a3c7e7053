import { type Page, Pages, type PageType, rowsPerPage } from "./pages";

// An image's pages start at any byte, where a typed array cannot.
const aligned = new ArrayBuffer(rowsPerPage * Float64Array.BYTES_PER_ELEMENT);

/** A growing array of numbers. What was never set reads as 0. */
export class Column {
  private readonly pages: readonly Page[];
  private readonly stride: number;
  private readonly offset: number;
  /** Up to the last number that was ever set. */
  private length = 0;

  /** @param memory Shared by columns that are read together. */
  constructor(
    private readonly type: PageType,
    private readonly memory = new Pages(type.BYTES_PER_ELEMENT),
  ) {
    ({ pages: this.pages, stride: this.stride, offset: this.offset } = memory.claim(type));
  }

  get(index: number): number {
    return this.pages[pageOf(index)]?.[this.placeOf(index)] ?? 0;
  }

  set(index: number, value: number): void {
    this.writable(pageOf(index))[this.placeOf(index)] = value;
    if (index >= this.length) this.length = index + 1;
  }

  /** For a column that is mostly zeros, which then take no pages. */
  update(index: number, value: number): void {
    if (this.get(index) !== value) this.set(index, value);
  }

  /** Gives today's numbers until `thaw`, whatever is set in the meantime. Each page is lent, and the last may be short. */
  freeze(): { pageCount: number; pages(): Iterable<Page> } {
    this.memory.freeze();
    const [frozen, { length }] = [this.pages.slice(0, Math.ceil(this.length / rowsPerPage)), this];
    return { pageCount: frozen.length, pages: () => this.gather(frozen, length) };
  }

  thaw(): void {
    this.memory.thaw();
  }

  /** Adds the next page of an image to a column that nothing was set in. */
  restore(bytes: Uint8Array): void {
    new Uint8Array(aligned).set(bytes);
    const [numbers, count] = [new this.type(aligned), bytes.length / this.type.BYTES_PER_ELEMENT];
    const page = this.writable(pageOf(this.length));
    for (let row = 0; row < count; row++) page[this.placeOf(row)] = numbers[row] as number;
    this.length += count;
  }

  private *gather(frozen: readonly Page[], length: number): Generator<Page> {
    const numbers = new this.type(new ArrayBuffer(Math.min(length, rowsPerPage) * this.type.BYTES_PER_ELEMENT));
    for (const [pageNumber, page] of frozen.entries()) {
      for (let row = 0; row < numbers.length; row++) numbers[row] = page[this.placeOf(row)] as number;
      yield numbers.subarray(0, length - pageNumber * rowsPerPage);
    }
  }

  private writable(pageNumber: number): Page {
    this.memory.makeWritable(pageNumber);
    return this.pages[pageNumber] as Page;
  }

  private placeOf(index: number): number {
    return (index & (rowsPerPage - 1)) * this.stride + this.offset;
  }
}

/** A shift would wrap at 2^32, which the bytes of 268 million names reach. */
function pageOf(index: number): number {
  return (index / rowsPerPage) | 0;
}
