import { invariant } from "@howdah/platform";
import { Column } from "./column";
import type { Pages } from "./pages";

const rowsPerGeneration = 2 ** 32;
// Keeps every id below 2^53. A row that has been through them all is never used again.
const generations = 2 ** 20;

/**
 * Hands out the rows of a table, and the ids that name them. Rows are reused but ids never are: an id is a row plus
 * the number of times that the row has been freed. So an id finds its row with no index. Row 0 stands for "none".
 */
export class Rows<Row extends number> {
  /** Twice the row's generation, plus 1 while it is in use. */
  readonly states: Column;
  count = 0;
  private end = 1;
  private cursor = 1;

  constructor(
    private readonly firstId: number,
    memory?: Pages,
  ) {
    this.states = new Column(Uint32Array, memory);
  }

  idOf(row: Row): number {
    return this.firstId + row - 1 + (this.states.get(row) >>> 1) * rowsPerGeneration;
  }

  find(id: number): Row | undefined {
    const row = this.rowFor(id);
    return this.isUsed(row) && this.idOf(row) === id ? row : undefined;
  }

  /** An id that `claim` will accept. */
  nextId(): number {
    // Growing while under an eighth is free keeps the search for a free row short.
    for (let left = this.count < (this.end - 1) * 0.875 ? this.end : 0; left > 0; left--) {
      const row = this.cursor as Row;
      if (!this.isUsed(row) && this.states.get(row) < generations * 2) return this.idOf(row);
      this.cursor = 1 + (this.cursor % (this.end - 1));
    }
    return this.idOf(this.end as Row);
  }

  claim(id: number): Row {
    const row = this.rowFor(id);
    invariant(!this.isUsed(row) && this.idOf(row) === id, "a claimed id is the next one of a free row");
    this.states.set(row, this.states.get(row) + 1);
    this.end = Math.max(this.end, row + 1);
    this.count++;
    return row;
  }

  free(row: Row): void {
    this.states.set(row, this.states.get(row) + 1);
    this.count--;
  }

  *used(): Generator<Row> {
    for (let row = 1 as Row; row < this.end; row++) if (this.isUsed(row)) yield row;
  }

  /** Catches up after `states` has been restored. Every row that was ever claimed has a state above 0. */
  recount(): void {
    this.count = 0;
    for (this.end = 1; this.states.get(this.end) > 0; this.end++) this.count += this.states.get(this.end) & 1;
  }

  private isUsed(row: Row): boolean {
    return (this.states.get(row) & 1) === 1;
  }

  /** The shift takes the remainder by `rowsPerGeneration`, which `%` is slow to. */
  private rowFor(id: number): Row {
    return ((id - this.firstId + 1) >>> 0) as Row;
  }
}
