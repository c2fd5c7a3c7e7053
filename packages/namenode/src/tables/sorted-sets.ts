import { Column } from "./column";
import type { Pages } from "./pages";

// The one pair of whole numbers for which a weight-balanced tree provably stays balanced.
const maxImbalance = 3;
const singleRotationLimit = 2;

/** Negative, zero or positive as the sought key sorts before, with or after the row's. */
type Seek = (row: number) => number;

/**
 * Any number of sorted sets of rows, each row in at most one: the children of every directory.
 * Each set is a weight-balanced tree that goes by its root row (0 when empty), and whose links are columns, so
 * it costs no object, loads from an image as it is, and finds a page of a listing in logarithmic time.
 */
export class SortedSets {
  readonly columns: Record<"left" | "right" | "size", Column>;
  private readonly left: Column;
  private readonly right: Column;

  constructor(memory?: Pages) {
    this.left = new Column(Uint32Array, memory);
    this.right = new Column(Uint32Array, memory);
    this.columns = { left: this.left, right: this.right, size: new Column(Uint32Array, memory) };
  }

  size(root: number): number {
    return this.columns.size.get(root);
  }

  /** The row, or 0. */
  find(root: number, seek: Seek): number {
    let row = root;
    while (row !== 0) {
      const order = seek(row);
      if (order === 0) break;
      row = (order < 0 ? this.left : this.right).get(row);
    }
    return row;
  }

  /** How many rows sort at or before the key. */
  countThrough(root: number, seek: Seek): number {
    if (root === 0) return 0;
    if (seek(root) < 0) return this.countThrough(this.left.get(root), seek);
    return this.size(this.left.get(root)) + 1 + this.countThrough(this.right.get(root), seek);
  }

  /** The rows from position `start` up to `end`, in order. */
  slice(root: number, start: number, end: number, rows: number[] = []): number[] {
    if (root === 0 || end <= 0 || start >= this.size(root)) return rows;
    const position = this.size(this.left.get(root));
    this.slice(this.left.get(root), start, end, rows);
    if (position >= start && position < end) rows.push(root);
    return this.slice(this.right.get(root), start - position - 1, end - position - 1, rows);
  }

  /** Returns the new root. */
  insert(root: number, row: number, seek: Seek): number {
    if (root === 0) {
      this.left.set(row, 0);
      this.right.set(row, 0);
      return this.resize(row);
    }
    const side = seek(root) < 0 ? this.left : this.right;
    side.set(root, this.insert(side.get(root), row, seek));
    return this.rebalance(root);
  }

  /** Returns the new root. The key must be in the set. */
  remove(root: number, seek: Seek): number {
    const order = seek(root);
    if (order !== 0) {
      const side = order < 0 ? this.left : this.right;
      side.set(root, this.remove(side.get(root), seek));
      return this.rebalance(root);
    }
    const [left, right] = [this.left.get(root), this.right.get(root)];
    if (left === 0 || right === 0) return left || right;
    const [successor = 0] = this.slice(right, 0, 1);
    const rest = this.remove(right, (row) => (row === successor ? 0 : -1));
    this.left.set(successor, left);
    this.right.set(successor, rest);
    return this.rebalance(successor);
  }

  private rebalance(root: number): number {
    const leftWeight = this.weight(this.left.get(root));
    const rightWeight = this.weight(this.right.get(root));
    if (leftWeight > maxImbalance * rightWeight) return this.lighten(root, this.left, this.right);
    if (rightWeight > maxImbalance * leftWeight) return this.lighten(root, this.right, this.left);
    return this.resize(root);
  }

  private lighten(root: number, heavy: Column, light: Column): number {
    const child = heavy.get(root);
    if (this.weight(light.get(child)) >= singleRotationLimit * this.weight(heavy.get(child))) {
      heavy.set(root, this.rotate(child, light, heavy));
    }
    return this.rotate(root, heavy, light);
  }

  /** Lifts the child on one side above the root. */
  private rotate(root: number, side: Column, otherSide: Column): number {
    const child = side.get(root);
    side.set(root, otherSide.get(child));
    otherSide.set(child, this.resize(root));
    return this.resize(child);
  }

  private weight(root: number): number {
    return this.size(root) + 1;
  }

  private resize(root: number): number {
    this.columns.size.set(root, this.size(this.left.get(root)) + this.size(this.right.get(root)) + 1);
    return root;
  }
}
