import type { Blocks } from "./blocks";
import type { Inode, Inodes } from "./inodes";

/** Files and directories, and the bytes of all their replicas. */
export interface Footprint {
  names: number;
  bytes: number;
}

export interface Quota {
  readonly limits: Readonly<Partial<Footprint>>;
  /** By the tree as it is now. It is not stored. */
  readonly used: Footprint;
}

/** The directories that have a quota, with a running count of what is below each. */
export class Quotas {
  readonly byId = new Map<number, Quota>();

  constructor(
    private readonly inodes: Inodes,
    private readonly blocks: Blocks,
  ) {}

  set(directory: Inode, limits: Partial<Footprint>): void {
    const id = this.inodes.id(directory);
    if ((limits.names ?? limits.bytes) === undefined) this.byId.delete(id);
    else this.byId.set(id, { limits, used: this.byId.get(id)?.used ?? this.footprintOf(directory) });
  }

  /** Its own and those of the directories above it. */
  over(inode: Inode | undefined): { directory: Inode; quota: Quota }[] {
    if (this.byId.size === 0 || inode === undefined) return [];
    return [...this.inodes.lineage(inode)].flatMap((directory) => {
      const quota = this.byId.get(this.inodes.id(directory));
      return quota ? { directory, quota } : [];
    });
  }

  footprintOf(top: Inode): Footprint {
    const footprint = { names: 0, bytes: 0 };
    this.inodes.everyWithin(top, (inode) => {
      footprint.names++;
      if (!this.inodes.isDirectory(inode))
        footprint.bytes += this.reservedLength(inode) * this.inodes.replication(inode);
      return true;
    });
    return footprint;
  }

  /** As in Hadoop, a block that is being written counts as full. */
  reservedLength(file: Inode): number {
    const { inodes, blocks } = this;
    const last = inodes.lastBlock(file);
    const room = last && !blocks.isCommitted(last) ? inodes.blockSize(file) - blocks.length(last) : 0;
    return blocks.chainLength(last) + room;
  }

  /** Counts a tree in or out, for the quotas above it. */
  count(top: Inode, sign: 1 | -1, quotas = this.over(this.inodes.parent(top))): void {
    if (quotas.length === 0) return;
    const { names, bytes } = this.footprintOf(top);
    for (const { used } of quotas.map(({ quota }) => quota)) {
      used.names += sign * names;
      used.bytes += sign * bytes;
    }
  }

  /** Those that a move from the one directory to the other comes under. */
  enteredBy(from: Inode | undefined, to: Inode | undefined): ReturnType<Quotas["over"]> {
    const left = this.over(from).map(({ quota }) => quota);
    return this.over(to).filter(({ quota }) => !left.includes(quota));
  }
}
