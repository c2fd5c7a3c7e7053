import { invariant } from "@howdah/platform";

export type Page = Uint8Array | Uint16Array | Uint32Array | Float64Array;

export interface PageType {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): Page;
}

export const rowsPerPage = 16_384;

/**
 * The memory of one or more columns, which the garbage collector never has to look into. A row's numbers lie side by
 * side, so that reading them all misses the processor's cache once, and not once for each column.
 */
export class Pages {
  private readonly buffers: ArrayBuffer[] = [];
  private readonly views = new Map<PageType, Page[]>();
  private claimedBytes = 0;
  /** The buffers that a checkpoint is reading. They are copied before they are changed. */
  private frozen: readonly ArrayBuffer[] | undefined;

  constructor(private readonly rowBytes: number) {}

  /** Makes room in each row for one more number. `pages` stays up to date, and the other two count numbers of that type. */
  claim(type: PageType): { pages: readonly Page[]; stride: number; offset: number } {
    const [stride, offset] = [this.rowBytes / type.BYTES_PER_ELEMENT, this.claimedBytes / type.BYTES_PER_ELEMENT];
    invariant(Number.isInteger(offset) && offset < stride, "a column is aligned, and fits its row");
    this.claimedBytes += type.BYTES_PER_ELEMENT;
    if (!this.views.has(type)) this.views.set(type, []);
    return { pages: this.views.get(type) as Page[], stride, offset };
  }

  makeWritable(pageNumber: number): void {
    const { buffers } = this;
    while (buffers.length <= pageNumber) this.install(buffers.length, new ArrayBuffer(rowsPerPage * this.rowBytes));
    const buffer = buffers[pageNumber] as ArrayBuffer;
    if (buffer === this.frozen?.[pageNumber]) this.install(pageNumber, buffer.slice(0));
  }

  freeze(): void {
    this.frozen = [...this.buffers];
  }

  thaw(): void {
    this.frozen = undefined;
  }

  private install(pageNumber: number, buffer: ArrayBuffer): void {
    this.buffers[pageNumber] = buffer;
    for (const [type, pages] of this.views) pages[pageNumber] = new type(buffer);
  }
}
