const minSlots = 1024;

/**
 * Guesses which row has a key, by the key's hash. In a large table, a walk down a tree misses the processor's cache at
 * every step. It may forget a row, or name a wrong one, so it needs no upkeep and is not stored.
 */
export class Shortcuts {
  /** In pairs, the newer first. */
  private slots = new Uint32Array(minSlots);

  /** The row, or 0. */
  find(hash: number, isRight: (row: number) => boolean): number {
    const first = this.pairFor(hash);
    for (let slot = first; slot < first + 2; slot++) {
      const row = this.slots[slot] as number;
      if (row !== 0 && isRight(row)) return row;
    }
    return 0;
  }

  remember(hash: number, row: number): void {
    const [{ slots }, first] = [this, this.pairFor(hash)];
    if (slots[first] === row) return;
    slots[first + 1] = slots[first] as number;
    slots[first] = row;
  }

  /** If it has to grow, it forgets all. */
  makeRoomFor(rows: number): void {
    if (1.5 * rows > this.slots.length) this.slots = new Uint32Array(2 ** Math.ceil(Math.log2(1.5 * rows)));
  }

  private pairFor(hash: number): number {
    return hash & (this.slots.length - 2);
  }
}

/** FNV-1a, with its high bits folded into the low ones. */
export function hashOf(seed: number, bytes: Buffer): number {
  let hash = Math.imul(seed, 0x9e3779b1);
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}
