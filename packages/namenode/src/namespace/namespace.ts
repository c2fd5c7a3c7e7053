/**
 * All that the NameNode stores: the tree, the blocks and the leases. Edits are the only way to change it, both for a
 * call and in a replay, and they carry every id, stamp and time, so the two cannot differ.
 * Not here: whether a change is allowed (operations/), and where replicas are (cluster/).
 */
import { invariant } from "@howdah/platform";
import { type Edit, type EditAddInode, type EditOpenBlock, Transaction } from "@howdah/rpc/generated/edits";
import { Answers } from "./answers";
import { type BlockRow, Blocks } from "./blocks";
import { type Inode, Inodes } from "./inodes";

export interface OpenFile {
  holder: string;
  /** The DataNodes of its last block while that is under construction, by uuid. A recovery must hear from them. */
  pipeline: string[];
  /** That block's replicas are longer than it, and are to be cut. */
  isTruncated?: boolean;
}

/** Hears what edits do to blocks. */
export interface BlockObserver {
  committed(block: BlockRow): void;
  /** Just before a committed block goes under construction again. */
  reopening(block: BlockRow): void;
  /** Just before it goes. */
  removing(block: BlockRow): void;
}

export class Namespace {
  readonly inodes = new Inodes();
  readonly blocks = new Blocks();
  /** By file id. Always true: a file is open exactly while it has one. */
  readonly leases = new Map<number, OpenFile>();
  readonly answers = new Answers();
  observer: BlockObserver | undefined;

  fileOf(block: BlockRow): Inode {
    return this.blocks.columns.file.get(block) as Inode;
  }

  /** Undefined for a committed block. */
  writingOf(block: BlockRow): OpenFile | undefined {
    return this.blocks.isCommitted(block) ? undefined : this.leases.get(this.inodes.id(this.fileOf(block)));
  }

  fileLength(inode: Inode): number {
    return this.inodes.isDirectory(inode) ? 0 : this.blocks.chainLength(this.inodes.lastBlock(inode));
  }

  /** An empty record changes nothing. */
  replay(record: Buffer): void {
    const transaction = Transaction.decode(record);
    for (const edit of transaction.edits) this.apply(edit, transaction.timeMs);
    this.answers.remember(transaction);
  }

  apply(edit: Edit, timeMs: number): void {
    switch (edit.kind) {
      case "addInode":
        this.addInode(edit.addInode, timeMs);
        break;
      case "remove":
        this.remove(this.inode(edit.remove.id), timeMs);
        break;
      case "move": {
        const inode = this.inode(edit.move.id);
        this.touch(this.inodes.detach(inode), timeMs);
        this.attach(inode, edit.move, timeMs);
        break;
      }
      case "setAttributes":
        this.inodes.setAttributes(this.inode(edit.setAttributes.id), edit.setAttributes);
        break;
      case "addBlock": {
        const { fileId, blockId, generationStamp, pipeline } = edit.addBlock;
        const file = this.inode(fileId);
        this.lease(fileId).pipeline = pipeline;
        this.inodes.setLastBlock(file, this.blocks.add(blockId, generationStamp, file, this.inodes.lastBlock(file)));
        break;
      }
      case "commitBlock": {
        const block = this.blocks.rows.find(edit.commitBlock.blockId);
        invariant(block, "an edit names a block that exists");
        this.blocks.commit(block, edit.commitBlock.length);
        this.observer?.committed(block);
        break;
      }
      case "openBlock":
        this.openBlock(edit.openBlock);
        break;
      case "grantLease": {
        const { fileId, holder } = edit.grantLease;
        this.leases.set(fileId, { pipeline: [], ...this.leases.get(fileId), holder });
        break;
      }
      case "reserveStamp":
        this.blocks.useStamp(edit.reserveStamp.generationStamp);
        break;
      case "abandonStamps":
        this.blocks.useStamp(edit.abandonStamps.generationStamp);
        this.blocks.lostStamps = undefined;
        break;
      case "dropLastBlock":
        this.dropLastBlock(this.inode(edit.dropLastBlock.id));
        break;
      case "closeFile":
        this.leases.delete(edit.closeFile.id);
        this.touch(this.inode(edit.closeFile.id), timeMs);
        break;
      default:
        throw new Error(`Unknown edit: ${JSON.stringify(edit satisfies never)}`);
    }
  }

  private addInode(edit: EditAddInode, timeMs: number): void {
    const inode = this.inodes.add(edit, timeMs);
    if (edit.parentId !== 0) this.attach(inode, edit, timeMs);
    if (edit.file) this.leases.set(edit.id, { holder: edit.file.leaseHolder, pipeline: [] });
  }

  private openBlock({ fileId, generationStamp, length, pipeline, isTruncated }: EditOpenBlock): void {
    const block = this.inodes.lastBlock(this.inode(fileId));
    invariant(block, "only a block that exists is opened");
    if (this.blocks.isCommitted(block)) this.observer?.reopening(block);
    this.blocks.open(block, generationStamp, length);
    Object.assign(this.lease(fileId), { pipeline, isTruncated });
  }

  private attach(inode: Inode, { parentId, name }: { parentId: number; name: string }, timeMs: number): void {
    const parent = this.inode(parentId);
    this.inodes.attach(inode, parent, name);
    this.touch(parent, timeMs);
  }

  private remove(top: Inode, timeMs: number): void {
    this.touch(this.inodes.detach(top), timeMs);
    for (const inode of this.inodes.subtree(top)) {
      while (!this.inodes.isDirectory(inode) && this.inodes.lastBlock(inode)) this.dropLastBlock(inode);
      this.leases.delete(this.inodes.id(inode));
      this.inodes.discard(inode);
    }
  }

  private dropLastBlock(file: Inode): void {
    const block = this.inodes.lastBlock(file);
    invariant(block, "only a block that exists is dropped");
    this.observer?.removing(block);
    this.inodes.setLastBlock(file, this.blocks.previous(block));
    this.blocks.rows.free(block);
  }

  private touch(inode: Inode, timeMs: number): void {
    this.inodes.setAttributes(inode, { modifiedMs: timeMs });
  }

  private lease(fileId: number): OpenFile {
    const lease = this.leases.get(fileId);
    invariant(lease, "only an open file gets a block under construction");
    return lease;
  }

  private inode(id: number): Inode {
    const inode = this.inodes.rows.find(id);
    invariant(inode, "an edit names an inode that exists");
    return inode;
  }
}
