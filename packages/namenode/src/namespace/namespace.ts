/**
 * All that the NameNode stores: the tree, the blocks, the leases, the quotas, the snapshots and the tokens. Edits are the
 * only way to change it, both for a call and in a replay, and they carry every id, stamp and time, so the two cannot differ.
 * Not here: whether a change is allowed (operations/), and where replicas are (cluster/).
 */
import { invariant } from "@howdah/platform";
import {
  type Edit,
  type EditAddInode,
  type EditConcat,
  type EditMove,
  type EditOpenBlock,
  Transaction,
} from "@howdah/rpc/generated/edits";
import { Answers } from "./answers";
import { type BlockRow, Blocks } from "./blocks";
import { Credentials } from "./credentials";
import { type Inode, Inodes } from "./inodes";
import { Quotas } from "./quotas";
import { Snapshots } from "./snapshots";

export interface OpenFile {
  holder: string;
  /** The DataNodes of its last block while that is under construction, by uuid. A recovery must hear from them. */
  pipeline: string[];
  /** That block's replicas are longer than it, and are to be cut. */
  isTruncated?: boolean;
}

/** Hadoop's name for the NameNode, as the holder of a lease. */
export const nameNodeHolder = "HDFS_NameNode";

/** Hears what edits do to blocks. */
export interface BlockObserver {
  committed(block: BlockRow): void;
  /** Just before a committed block goes under construction again. */
  reopening(block: BlockRow): void;
  /** Just before it goes. */
  removing(block: BlockRow): void;
  /** It may want another number of replicas now. */
  onChange(block: BlockRow): void;
}

export class Namespace {
  readonly inodes = new Inodes();
  readonly blocks = new Blocks();
  /** By file id. Always true: a file is open exactly while it has one. */
  readonly leases = new Map<number, OpenFile>();
  readonly answers = new Answers();
  readonly credentials = new Credentials();
  readonly quotas = new Quotas(this.inodes, this.blocks);
  readonly snapshots = new Snapshots(this.inodes, this.blocks);
  /** The ids of large directories that have been deleted, and are being removed piece by piece. */
  readonly orphans = new Set<number>();
  observer: BlockObserver | undefined;

  /** Of a block that only snapshots have, it is no inode. */
  fileOf(block: BlockRow): Inode {
    return this.blocks.columns.file.get(block) as Inode;
  }

  /** The most that its file, or a snapshot of that, asks for. */
  replicationOf(block: BlockRow): number {
    const own = this.inodes.replication(this.fileOf(block));
    const versions = this.snapshots.versionsWith(block);
    return versions.length === 0 ? own : versions.reduce((most, { replication }) => Math.max(most, replication), own);
  }

  /** For people. */
  placeOf(block: BlockRow): string {
    const file = this.fileOf(block);
    return file ? this.inodes.path(file) : `a snapshot's ${this.snapshots.versionsWith(block).at(-1)?.name}`;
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
    const { inodes, blocks, snapshots } = this;
    switch (edit.kind) {
      case "addInode":
        this.addInode(edit.addInode, timeMs);
        break;
      case "remove":
        this.remove(this.inode(edit.remove.id), timeMs);
        break;
      case "orphan":
        this.orphan(this.inode(edit.orphan.id), timeMs);
        break;
      case "move":
        this.move(edit.move, timeMs);
        break;
      case "setAttributes":
        this.change(edit.setAttributes.id, (inode) => {
          inodes.setAttributes(inode, edit.setAttributes);
          if (edit.setAttributes.replication === undefined) return;
          for (const block of blocks.chain(inodes.lastBlock(inode))) this.observer?.onChange(block);
        });
        break;
      case "setAcl":
        this.change(edit.setAcl.id, (inode) => inodes.setAcl(inode, edit.setAcl.entries));
        break;
      case "setXattr":
        this.change(edit.setXattr.id, () => inodes.setXattr(edit.setXattr.id, edit.setXattr.name, edit.setXattr.value));
        break;
      case "setQuota":
        this.quotas.set(this.inode(edit.setQuota.id), { names: edit.setQuota.names, bytes: edit.setQuota.bytes });
        break;
      case "addBlock": {
        const { fileId, blockId, generationStamp, pipeline } = edit.addBlock;
        this.lease(fileId).pipeline = pipeline;
        this.change(fileId, (file) =>
          inodes.setLastBlock(file, blocks.add(blockId, generationStamp, file, inodes.lastBlock(file))),
        );
        break;
      }
      case "commitBlock": {
        const block = blocks.rows.find(edit.commitBlock.blockId);
        invariant(block, "an edit names a block that exists");
        this.change(inodes.id(this.fileOf(block)), () => this.commit(block, edit.commitBlock.length));
        break;
      }
      case "openBlock":
        this.change(edit.openBlock.fileId, (file) => this.openBlock(file, edit.openBlock));
        break;
      case "cutLastBlock":
        this.change(edit.cutLastBlock.fileId, (file) => {
          const block = inodes.lastBlock(file) as BlockRow;
          blocks.columns.cut.set(block, blocks.length(block) - edit.cutLastBlock.length);
        });
        break;
      case "concat":
        this.concat(edit.concat, timeMs);
        break;
      case "grantLease": {
        const { fileId, holder } = edit.grantLease;
        this.leases.set(fileId, { pipeline: [], ...this.leases.get(fileId), holder });
        break;
      }
      case "reserveStamp":
        blocks.useStamp(edit.reserveStamp.generationStamp);
        break;
      case "abandonStamps":
        blocks.useStamp(edit.abandonStamps.generationStamp);
        blocks.lostStamps = undefined;
        break;
      case "dropLastBlock":
        this.change(edit.dropLastBlock.id, (file) => this.dropLastBlock(file));
        break;
      case "closeFile": {
        const file = this.inode(edit.closeFile.id);
        this.leases.delete(edit.closeFile.id);
        if (inodes.parent(file)) this.touch(file, timeMs);
        else this.discard(file);
        break;
      }
      case "allowSnapshots":
        if (edit.allowSnapshots.isAllowed) snapshots.byDirectory.set(edit.allowSnapshots.id, []);
        else snapshots.byDirectory.delete(edit.allowSnapshots.id);
        break;
      case "createSnapshot":
        snapshots.create(edit.createSnapshot.directoryId, edit.createSnapshot.name, timeMs);
        break;
      case "renameSnapshot":
        snapshots.rename(edit.renameSnapshot.directoryId, edit.renameSnapshot.name, edit.renameSnapshot.newName ?? "");
        break;
      case "deleteSnapshot":
        for (const block of snapshots.delete(edit.deleteSnapshot.directoryId, edit.deleteSnapshot.name)) {
          if (this.fileOf(block) || snapshots.versionsWith(block).length > 0) this.observer?.onChange(block);
          else this.free(block);
        }
        break;
      case "putToken":
        this.credentials.put(edit.putToken, timeMs);
        break;
      case "cancelToken":
        this.credentials.tokens.delete(edit.cancelToken);
        break;
      case "revokeUser":
        this.credentials.revoke(edit.revokeUser);
        break;
      default:
        throw new Error(`Unknown edit: ${JSON.stringify(edit satisfies never)}`);
    }
  }

  /** Every change to an inode's own state goes through here, so that snapshots and quotas keep up. */
  private change(id: number, action: (inode: Inode) => void): void {
    const inode = this.inode(id);
    const quotas = this.inodes.isDirectory(inode) ? [] : this.quotas.over(inode);
    this.snapshots.beforeChange(inode);
    this.quotas.count(inode, -1, quotas);
    action(inode);
    this.quotas.count(inode, 1, quotas);
  }

  private addInode(edit: EditAddInode, timeMs: number): void {
    const inode = this.inodes.add(edit, timeMs);
    this.snapshots.noteBirth(inode);
    if (edit.file) this.leases.set(edit.id, { holder: edit.file.leaseHolder, pipeline: [] });
    if (edit.parentId === 0) return;
    this.inodes.attach(inode, this.touch(this.inode(edit.parentId), timeMs), edit.name);
    this.quotas.count(inode, 1);
  }

  private move({ id, parentId, name }: EditMove, timeMs: number): void {
    const { inodes, quotas } = this;
    const inode = this.inode(id);
    this.snapshots.beforeChange(inode);
    const [from, to] = [this.touch(inodes.parent(inode) as Inode, timeMs), this.touch(this.inode(parentId), timeMs)];
    quotas.count(inode, -1, quotas.enteredBy(to, from));
    quotas.count(inode, 1, quotas.enteredBy(from, to));
    inodes.detach(inode);
    inodes.attach(inode, to, name);
  }

  private concat({ targetId, sourceId }: EditConcat, timeMs: number): void {
    const { inodes, blocks } = this;
    const moved = blocks.chain(inodes.lastBlock(this.inode(sourceId)));
    this.change(sourceId, (source) => inodes.setLastBlock(source, undefined));
    this.remove(this.inode(sourceId), timeMs);
    this.change(targetId, (target) => {
      for (const block of moved) {
        blocks.columns.previous.set(block, inodes.lastBlock(target) ?? 0);
        blocks.columns.file.set(block, target);
        inodes.setLastBlock(target, block);
        this.observer?.onChange(block);
      }
      this.touch(target, timeMs);
    });
  }

  private openBlock(file: Inode, { fileId, generationStamp, length, pipeline, isTruncated }: EditOpenBlock): void {
    const block = this.inodes.lastBlock(file);
    invariant(block, "only a block that exists is opened");
    if (this.blocks.isCommitted(block)) this.observer?.reopening(block);
    this.blocks.open(block, generationStamp, length);
    Object.assign(this.lease(fileId), { pipeline, isTruncated });
  }

  private commit(block: BlockRow, length: number): void {
    this.blocks.commit(block, length);
    this.observer?.committed(block);
  }

  /** To snapshots, it is as if the directory had been moved out of their sight. */
  private orphan(top: Inode, timeMs: number): void {
    const { inodes, snapshots } = this;
    const within = (ids: Iterable<number>): number[] => [...ids].filter((id) => inodes.isWithin(this.inode(id), top));
    // Nothing in it may be found by its id any more.
    for (const id of within(this.leases.keys())) this.remove(this.inode(id), timeMs);
    for (const byId of [this.quotas.byId, snapshots.byDirectory]) for (const id of within(byId.keys())) byId.delete(id);
    snapshots.beforeChange(top);
    this.unlink(top, timeMs);
    inodes.columns.parent.set(top, 0);
    this.orphans.add(inodes.id(top));
  }

  private unlink(top: Inode, timeMs: number): void {
    this.quotas.count(top, -1);
    this.touch(this.inodes.parent(top) as Inode, timeMs);
    this.inodes.detach(top);
  }

  private remove(top: Inode, timeMs: number): void {
    const { inodes, snapshots } = this;
    if (snapshots.lastId > 0) for (const inode of inodes.subtree(top)) snapshots.beforeChange(inode);
    if (!this.orphans.delete(inodes.id(top))) this.unlink(top, timeMs);
    for (const inode of inodes.subtree(top)) {
      const last = inodes.isDirectory(inode) ? undefined : inodes.lastBlock(inode);
      const writing = last && snapshots.versionsWith(last).length > 0 && this.writingOf(last);
      if (!writing) this.discard(inode);
      else {
        // A snapshot needs the block that is being written. So the file lingers, outside the tree, until it is recovered.
        writing.holder = nameNodeHolder;
        inodes.columns.parent.set(inode, 0);
      }
    }
  }

  private discard(inode: Inode): void {
    const { inodes, snapshots } = this;
    const id = inodes.id(inode);
    while (!inodes.isDirectory(inode) && inodes.lastBlock(inode)) this.dropLastBlock(inode);
    for (const byId of [this.leases, this.quotas.byId, snapshots.byDirectory]) byId.delete(id);
    inodes.discard(inode);
    snapshots.chargeForInode(id);
  }

  private dropLastBlock(file: Inode): void {
    const { inodes, blocks, snapshots } = this;
    const block = inodes.lastBlock(file);
    invariant(block, "only a block that exists is dropped");
    inodes.setLastBlock(file, blocks.previous(block));
    if (snapshots.versionsWith(block).length === 0) this.free(block);
    else {
      if (!blocks.isCommitted(block)) this.commit(block, blocks.length(block));
      blocks.columns.file.set(block, 0);
      snapshots.chargeForBlock(block);
      this.observer?.onChange(block);
    }
  }

  private free(block: BlockRow): void {
    this.observer?.removing(block);
    this.blocks.rows.free(block);
  }

  private touch(inode: Inode, timeMs: number): Inode {
    this.snapshots.beforeChange(inode);
    this.inodes.setAttributes(inode, { modifiedMs: timeMs });
    return inode;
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
