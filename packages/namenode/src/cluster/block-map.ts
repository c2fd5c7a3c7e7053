/**
 * Where each block's replicas are. None of it is stored: DataNodes report it after every start.
 * Always true: a block has holders only while it is committed, and each has reported exactly its stamp and length.
 */
import type { Logger } from "@howdah/platform";
import type { ReplicaReport } from "@howdah/rpc/generated/datanode-tracker";
import type { Block, CorruptReplica } from "@howdah/rpc/generated/hdfs";
import type { BlockRow, Blocks } from "../namespace/blocks";
import type { BlockObserver, Namespace } from "../namespace/namespace";
import type { DataNode, DataNodes } from "./data-nodes";
import { Locations } from "./locations";

const conditions = ["finalized", "unfinished", "damaged"] as const;

interface Replica extends Block {
  condition: (typeof conditions)[number];
}

export class BlockMap implements BlockObserver {
  committedBlocks = 0;
  /** How many blocks have a holder. */
  locatedBlocks = 0;
  /** Hears when a block's replicas have changed. */
  onChange: (block: BlockRow) => void = () => {};
  /** Hears when there is a new order for a DataNode. */
  onOrder: () => void = () => {};
  /** Replicas with stamps that the namespace lacks. Unless it is a standby's, that is a sign of old metadata. */
  readonly unknown = new Map<DataNode, Map<number, Replica>>();
  private readonly blocks: Blocks;
  private readonly locations = new Locations();
  /** The replicas that do not count: out of date, damaged, or of a block that is under construction. */
  private readonly others = new Map<BlockRow, Map<DataNode, Replica>>();

  constructor(
    private readonly namespace: Namespace,
    private readonly dataNodes: DataNodes,
    private readonly events: Logger,
  ) {
    this.blocks = namespace.blocks;
    for (const block of this.blocks.rows.used()) if (this.blocks.isCommitted(block)) this.committedBlocks++;
  }

  holders(block: BlockRow): DataNode[] {
    return this.locations.get(block).map((index) => this.dataNodes.at(index));
  }

  otherHolders(block: BlockRow): DataNode[] {
    return [...(this.others.get(block)?.keys() ?? [])];
  }

  /** Their chunks are the block's own, as far as they pass their checksums. */
  damagedHolders(block: BlockRow): DataNode[] {
    const others = this.blocks.isCommitted(block) ? [...(this.others.get(block) ?? [])] : [];
    return others.filter(([, replica]) => this.isDamaged(block, replica)).map(([node]) => node);
  }

  /** Whether some DataNode has finalized a block that is under construction, as its writer describes it. */
  isStored(block: BlockRow, { generationStamp, length }: Block): boolean {
    return [...(this.others.get(block)?.values() ?? [])].some(
      (found) =>
        found.condition !== "unfinished" && found.generationStamp === generationStamp && found.length === length,
    );
  }

  /** The damage may have happened on the way to a reader, so the DataNode is asked to look. */
  suspect({ block, nodeUuid }: CorruptReplica): void {
    const [row, node] = [this.blocks.rows.find(block.id), this.dataNodes.find(nodeUuid)];
    if (!row || !node || !this.holders(row).includes(node) || node.orders.verify.some(({ id }) => id === block.id))
      return;
    node.orders.verify.push(block);
    this.onOrder();
  }

  /** Orders a replica's deletion. From now on it does not count, whatever reports are still on their way. */
  discard(block: BlockRow, node: DataNode): void {
    const { id, generationStamp, length } = this.others.get(block)?.get(node) ?? this.blocks.describe(block);
    node.orders.delete.push({ id, generationStamp, length });
    node.discarding.set(id, generationStamp);
    this.forget(block, node);
  }

  takeReport(node: DataNode, report: ReplicaReport): void {
    if (report.isFull) {
      // The report is the truth. Deletions that have not gone out are decided anew from it.
      node.orders.delete = [];
      node.discarding.clear();
      this.unknown.delete(node);
    }
    for (const { id, generationStamp } of report.deleted) {
      if (node.discarding.get(id) === generationStamp) node.discarding.delete(id);
    }
    for (const { id } of report.absent) {
      this.dropUnknown(node, id);
      const block = this.blocks.rows.find(id);
      if (block) this.forget(block, node);
    }
    const reported = new Set<BlockRow>();
    for (const condition of conditions) {
      for (const replica of report[condition]) {
        const block = this.take(node, { ...replica, condition }, { isRoutine: report.isFull });
        if (block) reported.add(block);
      }
    }
    if (report.isFull) this.keepOnly(node, reported);
  }

  /** After the namespace has moved past their stamps. */
  reconsiderUnknown(): void {
    const unknown = [...this.unknown];
    this.unknown.clear();
    for (const [node, replicas] of unknown) {
      for (const replica of node.isDead ? [] : replicas.values()) this.take(node, replica, { isRoutine: true });
    }
  }

  /** Forgets the node's other replicas. */
  keepOnly(node: DataNode, kept: Set<BlockRow>): void {
    for (const [block, replicas] of this.others) if (replicas.has(node) && !kept.has(block)) this.forget(block, node);
    // Looking at every block is slow, and needed only when the node has lost some.
    if (node.replicaCount === [...kept].filter((block) => !this.others.get(block)?.has(node)).length) return;
    for (const block of this.blocks.rows.used()) if (!kept.has(block)) this.setHolder(block, node, false);
  }

  committed(block: BlockRow): void {
    this.committedBlocks++;
    for (const [node, replica] of [...(this.others.get(block) ?? [])]) this.place(block, node, replica);
  }

  reopening(block: BlockRow): void {
    this.committedBlocks--;
    const replica: Replica = { ...this.blocks.describe(block), condition: "finalized" };
    for (const node of this.holders(block)) {
      this.setOther(block, node, replica);
      this.setHolder(block, node, false);
    }
  }

  removing(block: BlockRow): void {
    if (this.blocks.isCommitted(block)) this.committedBlocks--;
    const writers = this.dataNodes.living(this.namespace.writingOf(block)?.pipeline ?? []);
    // Its id is never used again, so no stamp needs to be spared.
    const order = { ...this.blocks.describe(block), generationStamp: this.blocks.lastGenerationStamp };
    for (const node of new Set([...this.holders(block), ...this.otherHolders(block), ...writers])) {
      node.orders.delete.push(order);
      this.forget(block, node);
    }
    this.onOrder();
  }

  /** Returns the block that it has noted the replica under. */
  private take(node: DataNode, replica: Replica, { isRoutine }: { isRoutine: boolean }): BlockRow | undefined {
    const { id, generationStamp, length } = replica;
    if (this.blocks.isUnknownStamp(generationStamp)) {
      this.unknown.set(node, (this.unknown.get(node) ?? new Map<number, Replica>()).set(id, replica));
      return undefined;
    }
    this.dropUnknown(node, id);
    const block = this.blocks.rows.find(id);
    if (!block) node.orders.delete.push({ id, generationStamp, length });
    if (!block || generationStamp <= (node.discarding.get(id) ?? -1)) return undefined;
    const known = this.others.get(block)?.get(node);
    // A DataNode forgets damage when it restarts.
    if (isRoutine && known?.condition === "damaged" && replica.condition === "finalized")
      node.orders.verify.push(replica);
    else this.place(block, node, replica);
    return block;
  }

  private dropUnknown(node: DataNode, id: number): void {
    const replicas = this.unknown.get(node);
    if (replicas?.delete(id) && replicas.size === 0) this.unknown.delete(node);
  }

  private place(block: BlockRow, node: DataNode, replica: Replica): void {
    const { generationStamp, length } = this.blocks.describe(block);
    const isCommitted = this.blocks.isCommitted(block);
    const isGood =
      replica.condition === "finalized" && replica.generationStamp === generationStamp && replica.length === length;
    const counts = isCommitted && isGood;
    if (isCommitted && !isGood && this.isDamaged(block, replica) && !this.damagedHolders(block).includes(node)) {
      this.events.warn(`blk_${replica.id} is damaged on ${node.info.nodeName}`);
    }
    this.setOther(block, node, counts ? undefined : replica);
    this.setHolder(block, node, counts);
    this.onChange(block);
  }

  private isDamaged(block: BlockRow, { condition, generationStamp }: Replica): boolean {
    return condition !== "unfinished" && generationStamp >= this.blocks.describe(block).generationStamp;
  }

  private forget(block: BlockRow, node: DataNode): void {
    this.setOther(block, node, undefined);
    this.setHolder(block, node, false);
    this.onChange(block);
  }

  private setOther(block: BlockRow, node: DataNode, replica: Replica | undefined): void {
    const replicas = this.others.get(block);
    if (replica) this.others.set(block, (replicas ?? new Map<DataNode, Replica>()).set(node, replica));
    else if (replicas?.delete(node) && replicas.size === 0) this.others.delete(block);
  }

  private setHolder(block: BlockRow, node: DataNode, holds: boolean): void {
    const before = this.locations.get(block);
    if (before.includes(node.index) === holds) return;
    const after = holds ? [...before, node.index] : before.filter((index) => index !== node.index);
    this.locations.set(block, after);
    node.replicaCount += after.length - before.length;
    this.locatedBlocks += Math.sign(after.length) - Math.sign(before.length);
    this.onChange(block);
  }
}
