import type { Block } from "@howdah/rpc/generated/hdfs";
import { Column } from "../tables/column";
import { Pages } from "../tables/pages";
import { Rows } from "../tables/rows";

/** A row of the block table. Unlike an id, it means something only until the block is removed. */
export type BlockRow = number & { readonly table: "blocks" };

// Hadoop's first id and stamp.
const firstBlockId = 2 ** 30 + 1;
const firstGenerationStamp = 1001;

/** More stamps than any cluster uses between two checkpoints. */
export const stampGap = 2 ** 32;

const states = { underConstruction: 0, committed: 1 };

/**
 * The blocks of every file. Each links to the one before it, so a file needs to know only its last.
 * A block is under construction until its writer commits a length. Where its replicas are is not stored.
 */
export class Blocks {
  private readonly memory = new Pages(32);
  readonly rows = new Rows<BlockRow>(firstBlockId, this.memory);
  readonly columns = {
    previous: new Column(Uint32Array, this.memory),
    generationStamp: new Column(Float64Array, this.memory),
    length: new Column(Float64Array, this.memory),
    /** 0 while only snapshots have it. */
    file: new Column(Uint32Array, this.memory),
    state: new Column(Uint8Array, this.memory),
    /** The bytes at its end that its file has lost in a truncate, and that had to stay for a snapshot. */
    cut: new Column(Float64Array),
  };
  lastGenerationStamp = firstGenerationStamp - 1;
  /** After a return to a checkpoint: the stamps that may have been used since it, and will not be used again. */
  lostStamps: { after: number; through: number } | undefined;

  /** Whether a replica's stamp comes from edits that this namespace lacks. */
  isUnknownStamp(stamp: number): boolean {
    const { after = 0, through = 0 } = this.lostStamps ?? {};
    return stamp > this.lastGenerationStamp || (stamp > after && stamp <= through);
  }

  /** Block ids will be given out again, so their stamps must tell them from what was written under the lost edits. */
  skipLostStamps(): void {
    const after = this.lostStamps?.after ?? this.lastGenerationStamp;
    this.useStamp(this.lastGenerationStamp + stampGap);
    this.lostStamps = { after, through: this.lastGenerationStamp };
  }

  useStamp(stamp: number): void {
    this.lastGenerationStamp = Math.max(this.lastGenerationStamp, stamp);
  }

  describe(block: BlockRow): Block {
    const generationStamp = this.columns.generationStamp.get(block);
    return { id: this.rows.idOf(block), generationStamp, length: this.length(block) };
  }

  /** While it is under construction, what is known to be durable. */
  length(block: BlockRow): number {
    return this.columns.length.get(block);
  }

  /** How much of it is part of its file. */
  usedLength(block: BlockRow): number {
    return this.length(block) - this.columns.cut.get(block);
  }

  isCut(block: BlockRow): boolean {
    return this.columns.cut.get(block) > 0;
  }

  isCommitted(block: BlockRow): boolean {
    return this.columns.state.get(block) === states.committed;
  }

  previous(block: BlockRow): BlockRow | undefined {
    return (this.columns.previous.get(block) as BlockRow) || undefined;
  }

  /** The blocks that end with this one, first to last. */
  chain(last: BlockRow | undefined): BlockRow[] {
    const chain: BlockRow[] = [];
    for (let block = last; block !== undefined; block = this.previous(block)) chain.push(block);
    return chain.reverse();
  }

  chainLength(last: BlockRow | undefined): number {
    let length = 0;
    for (let block = last; block !== undefined; block = this.previous(block)) length += this.usedLength(block);
    return length;
  }

  add(id: number, generationStamp: number, file: number, previous: BlockRow | undefined): BlockRow {
    const block = this.rows.claim(id);
    this.columns.previous.set(block, previous ?? 0);
    this.columns.file.set(block, file);
    this.columns.cut.update(block, 0);
    this.open(block, generationStamp, 0);
    return block;
  }

  open(block: BlockRow, generationStamp: number, length: number): void {
    this.columns.generationStamp.set(block, generationStamp);
    this.columns.length.set(block, length);
    this.columns.state.set(block, states.underConstruction);
    this.useStamp(generationStamp);
  }

  commit(block: BlockRow, length: number): void {
    this.columns.length.set(block, length);
    this.columns.state.set(block, states.committed);
  }
}
