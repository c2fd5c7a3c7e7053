/**
 * Which DataNodes have a good replica of each block. A node's full report opens a new round, and what it has not named
 * by the end is lost. That stops counting at once, and is then swept up a slice at a time.
 */
import { type Clock, inSlices } from "@howdah/platform";
import type { BlockRow, Blocks } from "../namespace/blocks";
import type { DataNode, DataNodes } from "./data-nodes";
import { Locations, reportRounds } from "./locations";

const blocksPerSlice = 4000;

export class Holdings {
  /** How many blocks have a holder. */
  locatedBlocks = 0;
  private readonly locations = new Locations();
  /** Those that may have replicas to sweep up, each with the oldest round that still counts. */
  private readonly losers = new Map<DataNode, number>();
  private isSweeping = false;

  constructor(
    private readonly clock: Clock,
    private readonly blocks: Blocks,
    private readonly dataNodes: DataNodes,
    private readonly onChange: (block: BlockRow) => void,
  ) {}

  holders(block: BlockRow): DataNode[] {
    const holders: DataNode[] = [];
    for (let slot = 0; this.locations.nodeAt(block, slot) !== 0; slot++)
      if (!this.isLost(block, slot)) holders.push(this.dataNodes.at(this.locations.nodeAt(block, slot)));
    return holders;
  }

  /** Those that are lost count until they are swept up. */
  count(block: BlockRow): number {
    return this.locations.count(block);
  }

  set(block: BlockRow, node: DataNode, holds: boolean): void {
    if (this.change(block, node, holds)) this.onChange(block);
  }

  /** The caller tells of this change. */
  clear(block: BlockRow): void {
    for (let slot = this.count(block) - 1; slot >= 0; slot--)
      this.change(block, this.dataNodes.at(this.locations.nodeAt(block, slot)), false);
  }

  /** Also when the node dies, with nothing to follow. */
  openRound(node: DataNode): void {
    node.round = (node.round + 1) % reportRounds;
    node.unconfirmed = node.replicaCount;
  }

  closeRound(node: DataNode): void {
    if (node.unconfirmed === 0) return;
    this.losers.set(node, node.round);
    if (!this.isSweeping) void inSlices(this.clock, this.sweep());
  }

  /** Returns whether that is news. */
  private change(block: BlockRow, node: DataNode, holds: boolean): boolean {
    const { locations } = this;
    const slot = locations.slotFor(block, node.index);
    const held = locations.nodeAt(block, slot) !== 0;
    const wasLost = held && this.isLost(block, slot);
    if (held && locations.roundAt(block, slot) !== node.round && --node.unconfirmed === 0) this.losers.delete(node);
    if (holds) locations.put(block, slot, node.index, node.round);
    else if (held) locations.remove(block, slot);
    if (held !== holds) {
      node.replicaCount += holds ? 1 : -1;
      if (slot === 0 && locations.nodeAt(block, holds ? 1 : 0) === 0) this.locatedBlocks += holds ? 1 : -1;
    }
    return held !== holds || wasLost;
  }

  private *sweep(): Generator<void> {
    this.isSweeping = true;
    for (let seen = 0; this.losers.size > 0; ) {
      const due = [...this.losers];
      for (const block of this.blocks.rows.used()) {
        for (let slot = this.locations.count(block) - 1; slot >= 0; slot--)
          if (this.isLost(block, slot)) this.set(block, this.dataNodes.at(this.locations.nodeAt(block, slot)), false);
        if (this.losers.size === 0) break;
        if (++seen % blocksPerSlice === 0) yield;
      }
      for (const [node, round] of due) if (this.losers.get(node) === round) this.losers.delete(node);
    }
    this.isSweeping = false;
  }

  private isLost(block: BlockRow, slot: number): boolean {
    if (this.losers.size === 0) return false;
    const node = this.dataNodes.at(this.locations.nodeAt(block, slot));
    const oldest = this.losers.get(node);
    const ageOf = (round: number): number => (node.round - round + reportRounds) % reportRounds;
    return oldest !== undefined && ageOf(this.locations.roundAt(block, slot)) > ageOf(oldest);
  }
}
