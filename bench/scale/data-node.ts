import { defaultFileSystem, rpcOptions } from "@howdah/config";
import { connect, type RpcClient } from "@howdah/rpc";
import { DataNodeTracker } from "@howdah/rpc/generated/datanode-tracker";
import type { Block } from "@howdah/rpc/generated/hdfs";
import { ReplicaReports } from "../../packages/datanode/src/replica-reports";
import type { LoneMaster } from "./master";
import { blockOf } from "./namespace";

const usage = {
  capacityBytes: 2 ** 48,
  usedBytes: 0,
  freeBytes: 2 ** 48,
  largestFreeBytes: 2 ** 44,
  failedVolumes: [],
  disks: [],
  readBytes: 0,
  writtenBytes: 0,
};
const nodesPerRack = 10;

/** It has a connection of its own and speaks as a DataNode does, but stores nothing. */
export class SyntheticDataNode {
  readonly uuid: string;
  deletions = 0;
  longestBeatMs = 0;
  private readonly tracker: RpcClient<DataNodeTracker>;
  private epoch: number | undefined;
  private isStopped = false;

  /** @param held Gives the indexes of the files whose blocks it has. */
  constructor(
    private readonly nameNode: LoneMaster,
    private readonly number: number,
    private readonly held: () => number[] = () => [],
  ) {
    const { host, config } = nameNode;
    this.uuid = `node-${number}`;
    this.tracker = connect(
      host,
      DataNodeTracker,
      { role: "NameNode", address: defaultFileSystem(config).addresses },
      rpcOptions(config, host.userName),
    );
  }

  async join(): Promise<void> {
    const { uuid, number } = this;
    const place = { nodeName: uuid, rack: `/rack-${Math.floor(number / nodesPerRack)}`, host: "127.0.0.1" };
    const node = { uuid, ...place, transferPort: 1, rpcPort: 1, httpPort: 0 };
    ({ epoch: this.epoch } = await this.tracker.register({ ...(await this.tracker.identify({})), node, usage }));
    this.beat().catch((error: unknown) => this.isStopped || Promise.reject(error));
  }

  /** Gives what sends it, so that making the list is no part of a measurement. */
  prepareReport(): () => Promise<void> {
    const firstId = blockOf(0).id;
    const replicas = this.held().map((index) => ({ id: firstId + index }));
    const pool = {
      all: () => replicas,
      get: (id: number) => Object.assign(blockOf(id - firstId), { state: "finalized" }),
    };
    const reports = new ReplicaReports(this.nameNode.host.clock, pool as never, (report) =>
      this.tracker.reportReplicas({ ...report, uuid: this.uuid }),
    );
    return () => reports.reportAll(0, this.epoch);
  }

  async receive(block: Block): Promise<void> {
    await this.tracker.reportReplicas({
      uuid: this.uuid,
      isFull: false,
      finalized: [block],
      unfinished: [],
      damaged: [],
      absent: [],
      deleted: [],
    });
  }

  stop(): void {
    this.isStopped = true;
    this.tracker.close();
  }

  private async beat(): Promise<never> {
    for (;;) {
      const startedMs = performance.now();
      const orders = await this.tracker.heartbeat({ uuid: this.uuid, usage, epoch: this.epoch });
      this.deletions += orders.delete.length;
      this.longestBeatMs = Math.max(this.longestBeatMs, performance.now() - startedMs);
    }
  }
}
