/**
 * Where each block's replicas are. None of it is stored: DataNodes report it after every start.
 * Always true: a block has holders only while it is committed, and each has reported exactly its stamp and length.
 */
import type { Clock, Logger } from "@howdah/platform";
import type { ReplicaReport } from "@howdah/rpc/generated/datanode-tracker";
import type { Block, CorruptReplica } from "@howdah/rpc/generated/hdfs";
import type { BlockRow, Blocks } from "../namespace/blocks";
import type { BlockObserver, Namespace } from "../namespace/namespace";
import { Census } from "./census";
import type { DataNode, DataNodes } from "./data-nodes";
import { Holdings } from "./holdings";

const conditions = ["finalized", "unfinished", "damaged"] as const;

interface Replica extends Block {
  condition: (typeof conditions)[number];
  /** Of its node's reports. */
  round: number;
}

export class BlockMap implements BlockObserver {
  committedBlocks = 0;
  readonly census = new Census();
  /** Hears when a block's replicas have changed. */
  onReplicas: (block: BlockRow) => void = () => {};
  /** Hears when there is a new order for a DataNode. */
  onOrder: () => void = () => {};
  /** Replicas with stamps that the namespace lacks. Unless it is a standby's, that is a sign of old metadata. */
  readonly unknown = new Map<DataNode, Map<number, Replica>>();
  private readonly blocks: Blocks;
  private readonly holdings: Holdings;
  /** The replicas that do not count: out of date, damaged, or of a block that is under construction. */
  private readonly others = new Map<BlockRow, Map<DataNode, Replica>>();

  constructor(
    clock: Clock,
    private readonly namespace: Namespace,
    private readonly dataNodes: DataNodes,
    private readonly events: Logger,
  ) {
    this.blocks = namespace.blocks;
    this.holdings = new Holdings(clock, this.blocks, dataNodes, (block) => this.onChange(block));
    for (const block of this.blocks.rows.used()) if (this.blocks.isCommitted(block)) this.committed(block);
  }

  /** How many blocks have a holder. */
  get locatedBlocks(): number {
    return this.holdings.locatedBlocks;
  }

  holders(block: BlockRow): DataNode[] {
    return this.holdings.holders(block);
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
    if (report.isFull && !report.followsPart) {
      // The report is the truth. Deletions that have not gone out are decided anew from it.
      node.orders.delete = [];
      node.discarding.clear();
      this.holdings.openRound(node);
    }
    for (const { id, generationStamp } of report.deleted) {
      if (node.discarding.get(id) === generationStamp) node.discarding.delete(id);
    }
    for (const { id } of report.absent) {
      this.dropUnknown(node, id);
      const block = this.blocks.rows.find(id);
      if (block) this.forget(block, node);
    }
    for (const condition of conditions) {
      for (const { id, generationStamp, length } of report[condition])
        this.take(node, { id, generationStamp, length, condition, round: node.round }, report.isFull);
    }
    if (!report.isFull || report.hasMore) return;
    for (const { id, round } of this.unknown.get(node)?.values() ?? [])
      if (round !== node.round) this.dropUnknown(node, id);
    this.forgetUnconfirmed(node);
  }

  nodeDied(node: DataNode): void {
    this.holdings.openRound(node);
    this.forgetUnconfirmed(node);
  }

  /** Its replicas, or how many it wants, have changed. */
  onChange(block: BlockRow): void {
    this.takeCensus(block);
    this.onReplicas(block);
  }

  /** After the namespace has moved past their stamps. */
  reconsiderUnknown(): void {
    const unknown = [...this.unknown];
    this.unknown.clear();
    for (const [node, replicas] of unknown) {
      for (const replica of node.isDead ? [] : replicas.values()) this.take(node, replica, true);
    }
  }

  committed(block: BlockRow): void {
    this.committedBlocks++;
    this.takeCensus(block);
    if (this.others.has(block))
      for (const [node, replica] of [...(this.others.get(block) ?? [])]) this.place(block, node, replica);
  }

  reopening(block: BlockRow): void {
    this.committedBlocks--;
    for (const node of this.holders(block))
      this.setOther(block, node, { ...this.blocks.describe(block), condition: "finalized", round: node.round });
    this.release(block);
  }

  removing(block: BlockRow): void {
    if (this.blocks.isCommitted(block)) this.committedBlocks--;
    const writers = this.dataNodes.living(this.namespace.writingOf(block)?.pipeline ?? []);
    // Its id is never used again, so no stamp needs to be spared.
    const order = { ...this.blocks.describe(block), generationStamp: this.blocks.lastGenerationStamp };
    for (const node of new Set([...this.holders(block), ...this.otherHolders(block), ...writers])) {
      node.orders.delete.push(order);
      this.setOther(block, node, undefined);
    }
    this.release(block);
    this.onOrder();
  }

  /** It is about to have no replica that counts. */
  private release(block: BlockRow): void {
    this.holdings.clear(block);
    this.onReplicas(block);
    this.census.drop(block);
  }

  private forgetUnconfirmed(node: DataNode): void {
    for (const [block, replicas] of this.others)
      if ((replicas.get(node)?.round ?? node.round) !== node.round) this.forget(block, node);
    this.holdings.closeRound(node);
  }

  private takeCensus(block: BlockRow): void {
    if (!this.blocks.isCommitted(block)) return;
    const hasDamage = this.others.has(block) && this.damagedHolders(block).length > 0;
    this.census.note(block, this.holdings.count(block), this.namespace.replicationOf(block), hasDamage);
  }

  /** @param isRoutine It is not told because it has changed. */
  private take(node: DataNode, replica: Replica, isRoutine: boolean): void {
    const { id, generationStamp, length } = replica;
    if (this.blocks.isUnknownStamp(generationStamp)) {
      this.unknown.set(node, (this.unknown.get(node) ?? new Map<number, Replica>()).set(id, replica));
      return;
    }
    if (this.unknown.size > 0) this.dropUnknown(node, id);
    const block = this.blocks.rows.find(id);
    if (!block) node.orders.delete.push({ id, generationStamp, length });
    if (!block || (node.discarding.size > 0 && generationStamp <= (node.discarding.get(id) ?? -1))) return;
    const known = this.others.get(block)?.get(node);
    // A DataNode forgets damage when it restarts.
    if (isRoutine && known?.condition === "damaged" && replica.condition === "finalized") {
      known.round = replica.round;
      node.orders.verify.push(replica);
    } else this.place(block, node, replica);
  }

  private dropUnknown(node: DataNode, id: number): void {
    const replicas = this.unknown.get(node);
    if (replicas?.delete(id) && replicas.size === 0) this.unknown.delete(node);
  }

  private place(block: BlockRow, node: DataNode, replica: Replica): void {
    const [generationStamp, length] = [this.blocks.columns.generationStamp.get(block), this.blocks.length(block)];
    const isCommitted = this.blocks.isCommitted(block);
    const isGood =
      replica.condition === "finalized" && replica.generationStamp === generationStamp && replica.length === length;
    const counts = isCommitted && isGood;
    if (isCommitted && !isGood && this.isDamaged(block, replica) && !this.damagedHolders(block).includes(node)) {
      this.events.warn(`blk_${replica.id} is damaged on ${node.info.nodeName}`);
    }
    const isOfOthers = !counts || this.others.has(block);
    if (isOfOthers) this.setOther(block, node, counts ? undefined : replica);
    this.holdings.set(block, node, counts);
    if (isOfOthers) this.onChange(block);
  }

  private isDamaged(block: BlockRow, { condition, generationStamp }: Replica): boolean {
    return condition !== "unfinished" && generationStamp >= this.blocks.describe(block).generationStamp;
  }

  private forget(block: BlockRow, node: DataNode): void {
    this.setOther(block, node, undefined);
    this.holdings.set(block, node, false);
    this.onChange(block);
  }

  private setOther(block: BlockRow, node: DataNode, replica: Replica | undefined): void {
    const replicas = this.others.get(block);
    if (replica) this.others.set(block, (replicas ?? new Map<DataNode, Replica>()).set(node, replica));
    else if (replicas?.delete(node) && replicas.size === 0) this.others.delete(block);
  }
}
