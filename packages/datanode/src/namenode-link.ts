import { type Configuration, rpcOptions, settings } from "@howdah/config";
import {
  type Address,
  backoffMs,
  deferred,
  formatAddress,
  HowdahError,
  isError,
  messageOf,
  sleep,
  type Turns,
} from "@howdah/platform";
import { connect, type RpcClient } from "@howdah/rpc";
import {
  type CopyOrder,
  type DataNodeOrders,
  DataNodeTracker,
  type RecoveryOrder,
} from "@howdah/rpc/generated/datanode-tracker";
import type { Block, DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import type { Fence } from "./fence";
import { recoverBlock } from "./recover-block";
import { ReplicaReports } from "./replica-reports";
import type { BlockPool } from "./storage/block-pool";
import type { Volumes } from "./storage/volumes";
import type { TransferContext } from "./transfer/context";
import { copyBlock } from "./transfer/copy-block";

interface LinkOptions {
  context: TransferContext;
  config: Configuration;
  address: Address;
  self: Omit<DataNodeInfo, "uuid">;
  volumes: Volumes;
  fence: Fence;
  /** The links take turns to give the directories an identity, and to open a pool. */
  opening: Turns;
  openPool(poolId: string): Promise<BlockPool>;
  /** Whether every NameNode has turned out to be of another cluster. */
  isRefusedByAll(): boolean;
}

interface Session {
  uuid: string;
  pool: BlockPool;
  reports: ReplicaReports;
  journalId: string;
  /** The last that the NameNode has named. */
  epoch: number | undefined;
}

/**
 * A DataNode's tie to one NameNode: register, report every replica, then heartbeat and carry out orders.
 * Whatever goes wrong, it starts over from the top, for ever, so the daemons may start and stop in any order.
 */
export class NameNodeLink {
  /** Its NameNode is of another cluster. */
  isRefused = false;
  /** Why its NameNode does not count on it. */
  problem: string | undefined = "It has not joined yet.";
  private readonly tracker: RpcClient<DataNodeTracker>;
  private readonly firstJoin = deferred();
  private session: Session | undefined;
  private isStopped = false;

  /** Resolves at the first registration. */
  readonly joined = this.firstJoin.promise;

  constructor(private readonly options: LinkOptions) {
    const { context, config, address } = options;
    const { host } = context.dial;
    const clientOptions = { ...rpcOptions(config, host.userName), patienceMs: 0 };
    this.tracker = connect(host, DataNodeTracker, { role: "NameNode", address }, clientOptions);
    this.run().catch(host.halt);
  }

  /** Nobody waits for a standby. */
  get reported(): Promise<void> | undefined {
    const { session } = this;
    return session && this.options.fence.admits(session.journalId, session.epoch) ? session.reports.latest : undefined;
  }

  replicaChanged(pool: BlockPool, id: number): void {
    if (this.session?.pool === pool) this.session.reports.changed(id);
  }

  stop(): void {
    this.isStopped = true;
    this.tracker.close();
  }

  private async run(): Promise<void> {
    const { clock, log } = this.options.context.dial.host;
    let lastProblem = "";
    for (let failures = 0; !this.isStopped; failures++) {
      try {
        this.session = await this.register();
        [failures, lastProblem, this.isRefused] = [0, "", false];
        await this.serve(this.session);
      } catch (error) {
        this.session = undefined;
        if (this.isStopped) return;
        this.isRefused = isError(error, "wrongCluster");
        const isPassing = isError(
          error,
          "unreachable",
          "timedOut",
          "notRegistered",
          "standby",
          "wrongService",
          "accessDenied",
          "internal",
        );
        if (this.isRefused ? this.options.isRefusedByAll() : !isPassing) throw error;
        if (messageOf(error) !== lastProblem) log.warn(`${messageOf(error)} Trying again until it answers.`);
        lastProblem = messageOf(error);
        this.problem = lastProblem;
        await sleep(clock, backoffMs(failures));
      }
    }
  }

  private async register(): Promise<Session> {
    const { context, address, self, volumes, fence, opening, openPool } = this.options;
    const { clock, log } = context.dial.host;
    const cluster = await this.tracker.identify({});
    const { clusterId, dataNodeUuid: uuid } = await opening.take(undefined, () => volumes.identify(cluster.clusterId));
    const node = { ...self, uuid };
    if (clusterId !== cluster.clusterId) {
      // Being refused lets the NameNode tell its users why this node is missing.
      await Promise.allSettled([this.tracker.register({ clusterId, node, usage: await volumes.usage() })]);
      throw new HowdahError(
        "wrongCluster",
        `${volumes.paths.join(", ")} holds blocks of cluster ${clusterId}, but the NameNode at ${formatAddress(address)} ` +
          `has cluster ${cluster.clusterId}. Nothing was deleted. To keep the data, start the NameNode on its old ` +
          "directory, or run hdfs namenode -importCheckpoint; to join the new cluster, give this DataNode empty directories. " +
          `The NameNodes of a federation are all formatted with -clusterid ${clusterId}.`,
      );
    }
    const { poolId, journalId } = cluster;
    const pool = await opening.take(undefined, () => openPool(poolId));
    const { epoch, keys } = await this.tracker.register({ clusterId, node, usage: await volumes.usage() });
    context.tokens?.learn(poolId, keys);
    fence.admits(journalId, epoch);
    log.info(`Joined the NameNode at ${formatAddress(address)} as ${uuid}`);
    const reports = new ReplicaReports(clock, pool, (report) => this.tracker.reportReplicas({ ...report, uuid }));
    return { uuid, pool, reports, journalId, epoch };
  }

  private async serve(session: Session): Promise<never> {
    const { context, config, volumes, fence } = this.options;
    const { uuid, reports, journalId } = session;
    const { clock, log } = context.dial.host;
    for (let reportedEpoch = session.epoch; ; ) {
      // A new active NameNode can wait for its full report, but not for heartbeats and new replicas.
      const isOwed = reportedEpoch !== session.epoch && !fence.isDeleting;
      if (isOwed || clock.monotonicMs() >= reports.fullReportDueMs) {
        reportedEpoch = session.epoch;
        // Otherwise the NameNode could count on a replica that is about to go, and remove another.
        await fence.deletions;
        await reports.reportAll(config.get(settings.blockReportIntervalMs), session.epoch);
        this.problem = undefined;
        this.firstJoin.resolve();
      }
      const orders = await this.tracker.heartbeat({ uuid, usage: await volumes.usage(), epoch: session.epoch });
      const { epoch, keys } = orders;
      context.tokens?.learn(session.pool.poolId, keys);
      if (epoch === undefined) continue;
      session.epoch = epoch;
      if (fence.admits(journalId, epoch)) this.obey(session, orders);
      else log.warn(`Ignored the orders of epoch ${epoch}, whose NameNode has been deposed`);
    }
  }

  private obey(session: Session, orders: DataNodeOrders): void {
    const { context, fence } = this.options;
    if (orders.delete.length > 0) fence.queueDeletion(() => this.deleteAll(session, orders.delete));
    for (const order of orders.copy) void this.copy(session, order);
    for (const order of orders.recover) void this.recover(session, order);
    for (const { id } of orders.verify) context.suspect(session.pool.poolId, id);
  }

  private async deleteAll({ pool, reports }: Session, blocks: Block[]): Promise<void> {
    const { dial, checkDisks } = this.options.context;
    for (const block of blocks) {
      await pool.delete(block).catch((error: unknown) => {
        dial.host.log.warn(`Cannot delete blk_${block.id}: ${messageOf(error)}`);
        checkDisks(error);
      });
      reports.changed(block.id, block);
    }
  }

  // If the NameNode does not hear how one of these ended, the order times out.

  private async copy({ uuid, pool }: Session, order: CopyOrder): Promise<void> {
    const { dial, checkDisks } = this.options.context;
    try {
      await this.options.fence.deletions;
      await copyBlock(dial, pool, order, "finalized");
    } catch (error) {
      dial.host.log.warn(`Cannot copy blk_${order.block.id} from ${order.source.nodeName}: ${messageOf(error)}`);
      checkDisks(error);
      const isSourceCorrupt = isError(error, "corrupt");
      await Promise.allSettled([this.tracker.reportCopyFailure({ uuid, order, isSourceCorrupt })]);
    }
  }

  private async recover({ pool }: Session, order: RecoveryOrder): Promise<void> {
    const outcome = await recoverBlock(this.options.context.dial, pool.poolId, order).then(
      (length) => ({ length }),
      (error: unknown) => ({ length: 0, failure: messageOf(error) }),
    );
    const { block, recoveryId } = order;
    await Promise.allSettled([this.tracker.reportRecovery({ blockId: block.id, recoveryId, ...outcome })]);
  }
}
