export type Page = Uint8Array | Uint16Array | Uint32Array | Float64Array;

type PageType = new (length: number) => Page;

const pageShift = 14;
const pageLength = 1 << pageShift;

/**
 * A growing array of numbers, in typed-array pages that the garbage collector never has to look into.
 * What was never set reads as 0.
 */
export class Column {
  private pages: Page[] = [];
  /** Up to the last number that was ever set. */
  private length = 0;
  /** The pages that a checkpoint is reading. They are copied before they are changed. */
  private frozen: readonly Page[] | undefined;

  constructor(private readonly pageType: PageType) {}

  get(index: number): number {
    return this.pages[index >>> pageShift]?.[index & (pageLength - 1)] ?? 0;
  }

  set(index: number, value: number): void {
    const pageNumber = index >>> pageShift;
    while (this.pages.length <= pageNumber) this.pages.push(new this.pageType(pageLength));
    let page = this.pages[pageNumber] as Page;
    if (page === this.frozen?.[pageNumber]) {
      page = page.slice();
      this.pages[pageNumber] = page;
    }
    page[index & (pageLength - 1)] = value;
    if (index >= this.length) this.length = index + 1;
  }

  /** For a column that is mostly zeros, which then take no pages. */
  update(index: number, value: number): void {
    if (this.get(index) !== value) this.set(index, value);
  }

  /** Gives pages that keep today's values until `thaw`, whatever is set in the meantime. The last may be short. */
  freeze(): readonly Page[] {
    this.frozen = [...this.pages];
    return this.frozen.map((page, pageNumber) => page.subarray(0, this.length - pageNumber * pageLength));
  }

  thaw(): void {
    this.frozen = undefined;
  }

  /** Adds the next page of an image to a column that nothing was set in. */
  restore(bytes: Uint8Array): void {
    const page = new this.pageType(pageLength);
    new Uint8Array(page.buffer).set(bytes);
    this.length = this.pages.length * pageLength + bytes.length / page.BYTES_PER_ELEMENT;
    this.pages.push(page);
  }
}
