import { type Clock, type Deferred, deferred } from "@howdah/platform";
import type { ReplicaReport } from "@howdah/rpc/generated/datanode-tracker";
import type { Block } from "@howdah/rpc/generated/hdfs";
import type { BlockPool } from "./storage/block-pool";

const replicasPerPart = 1000;

type Report = Omit<ReplicaReport, "uuid">;

/** Tells one NameNode how the replicas are: all of them at first, then those that change. */
export class ReplicaReports {
  /** When the next full report is due. A report that is lost makes it due at once. */
  fullReportDueMs = 0;
  /** Resolves when the latest changes have been told, or have failed to be. */
  latest: Promise<void> = Promise.resolve();
  private gathering: { ids: Set<number>; deleted: Block[]; told: Deferred<void> } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly pool: Pick<BlockPool, "all" | "get">,
    private readonly send: (report: Report) => Promise<unknown>,
  ) {}

  async reportAll(intervalMs: number, epoch: number | undefined): Promise<void> {
    this.fullReportDueMs = this.clock.monotonicMs() + intervalMs;
    const ids = this.pool.all().map(({ id }) => id);
    for (let start = 0; start === 0 || start < ids.length; start += replicasPerPart) {
      const end = start + replicasPerPart;
      const place = { followsPart: start > 0, hasMore: end < ids.length };
      await this.send({ ...this.describe(ids.slice(start, end)), isFull: true, deleted: [], epoch, ...place });
    }
  }

  /** @param deletion The order that was carried out, if that is the change. */
  changed(id: number, deletion?: Block): void {
    if (this.fullReportDueMs === 0) return;
    if (!this.gathering) this.clock.soon(() => this.flush());
    this.gathering ??= { ids: new Set(), deleted: [], told: deferred() };
    this.gathering.ids.add(id);
    if (deletion) this.gathering.deleted.push(deletion);
    this.latest = this.gathering.told.promise;
  }

  private flush(): void {
    if (!this.gathering) return;
    const { ids, deleted, told } = this.gathering;
    this.gathering = undefined;
    void this.send({ ...this.describe(ids), isFull: false, deleted })
      .catch(() => {
        this.fullReportDueMs = 0;
      })
      .then(() => told.resolve());
  }

  private describe(ids: Iterable<number>): Omit<Report, "isFull" | "deleted"> {
    const lists = {
      finalized: [] as Block[],
      unfinished: [] as Block[],
      damaged: [] as Block[],
      absent: [] as Block[],
    };
    for (const id of ids) {
      const replica = this.pool.get(id);
      if (!replica) lists.absent.push({ id, generationStamp: 0, length: 0 });
      else if (replica.state !== "finalized") lists.unfinished.push(replica);
      else lists[replica.isCorrupt ? "damaged" : "finalized"].push(replica);
    }
    return lists;
  }
}
