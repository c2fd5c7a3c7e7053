import { Column } from "../tables/column";

// Room for the usual replication. The few blocks with more copies keep the others in a Map.
const inlineSlots = 3;

export const reportRounds = 256;

/** For each block row, the indexes of the DataNodes that hold it, each with the round in which it has last said so. */
export class Locations {
  /** An entry is the index times the number of rounds, plus the round. The used slots come first. */
  private readonly inline = new Column(Uint32Array);
  private readonly overflow = new Map<number, number[]>();

  count(block: number): number {
    let slot = 0;
    while (this.entry(block, slot) !== 0) slot++;
    return slot;
  }

  /** 0 past the last. */
  nodeAt(block: number, slot: number): number {
    return Math.floor(this.entry(block, slot) / reportRounds);
  }

  roundAt(block: number, slot: number): number {
    return this.entry(block, slot) % reportRounds;
  }

  /** The node's own, or else the first that is free. */
  slotFor(block: number, node: number): number {
    for (let slot = 0; ; slot++) {
      const found = this.nodeAt(block, slot);
      if (found === node || found === 0) return slot;
    }
  }

  put(block: number, slot: number, node: number, round: number): void {
    this.setEntry(block, slot, node * reportRounds + round);
  }

  remove(block: number, slot: number): void {
    for (let at = slot; this.entry(block, at) !== 0; at++) this.setEntry(block, at, this.entry(block, at + 1));
  }

  private entry(block: number, slot: number): number {
    if (slot < inlineSlots) return this.inline.get(block * inlineSlots + slot);
    return (this.overflow.size > 0 && this.overflow.get(block)?.[slot - inlineSlots]) || 0;
  }

  private setEntry(block: number, slot: number, entry: number): void {
    if (slot < inlineSlots) {
      this.inline.set(block * inlineSlots + slot, entry);
      return;
    }
    const more = this.overflow.get(block) ?? [];
    more[slot - inlineSlots] = entry;
    if (more[0] === 0) this.overflow.delete(block);
    else this.overflow.set(block, more);
  }
}
