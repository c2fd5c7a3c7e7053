import type { DataNode } from "./data-nodes";

export interface Copy {
  blockId: number;
  source: DataNode;
  target: DataNode;
  deadlineMs: number;
  /** The source's replica is to go once this one is there. */
  isMove?: boolean;
}

/** The copies that have been ordered, and have not arrived. */
export class Copies {
  readonly all = new Set<Copy>();
  /** Under each one's block id, and under both its nodes. */
  private readonly index = new Map<number | DataNode, Copy[]>();

  of(blockIdOrNode: number | DataNode): readonly Copy[] {
    return this.index.get(blockIdOrNode) ?? [];
  }

  add(copy: Copy): void {
    this.all.add(copy);
    for (const key of [copy.blockId, copy.source, copy.target]) this.index.set(key, [...this.of(key), copy]);
  }

  delete(copy: Copy): void {
    this.all.delete(copy);
    for (const key of [copy.blockId, copy.source, copy.target]) {
      const rest = this.of(key).filter((other) => other !== copy);
      if (rest.length > 0) this.index.set(key, rest);
      else this.index.delete(key);
    }
  }
}
