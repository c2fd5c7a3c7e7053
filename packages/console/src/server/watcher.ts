/** One look at the cluster for all visitors. It asks the masters from the first visit until a while after the last. */
import { runsLocally } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import type { JobFinder } from "@howdah/mapreduce/finder";
import { type Cancel, Changes, every } from "@howdah/platform";
import { JobStatus } from "@howdah/rpc/generated/mapreduce";
import type { ClusterReport } from "@howdah/rpc/generated/namenode-admin";
import type { ApplicationReport, ClusterState } from "@howdah/rpc/generated/resourcemanager";
import type { LocalProcess, WorkerView } from "../views";
import type { Surroundings } from "./context";
import { History } from "./history";
import { Masters, type MasterView } from "./masters";
import { Poll } from "./poll";
import { Throughput } from "./throughput";
import { processBadge } from "./words";
import { doubt, workersOf } from "./workers";

type Yarn = ClusterState & { applications: ApplicationReport[] };

export interface Look {
  masters: MasterView[];
  workers: WorkerView[];
  /** The last that was heard, however long ago. */
  report: ClusterReport | undefined;
  yarn: Yarn | undefined;
  /** Why `yarn` is out of date. */
  yarnProblem: string | undefined;
}

interface Watch {
  masters: Masters;
  hdfs: Poll<ClusterReport>;
  yarn: Poll<Yarn> | undefined;
  processes: Poll<LocalProcess[]>;
  stopTicking: Cancel;
}

const tickMs = 1000;
const lingerMs = 10 * 60_000;
const firstLookMs = 4000;

export class Watcher {
  readonly history = new History();
  private readonly throughput = new Throughput();
  private readonly answers: Changes;
  private watch: Watch | undefined;
  private wantedMs = 0;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly clients: { hdfs: HdfsClient; jobs: JobFinder },
  ) {
    this.answers = new Changes(surroundings.host.clock);
  }

  async look(): Promise<Look> {
    this.wantedMs = this.surroundings.host.clock.monotonicMs();
    this.watch ??= this.start();
    const { watch } = this;
    const isInformed = (): boolean =>
      watch.masters.haveAnswered && [watch.hdfs, watch.yarn, watch.processes].every((poll) => poll?.hasOutcome ?? true);
    await this.answers.until(isInformed, firstLookMs);
    return this.describe(watch);
  }

  /** After a change that the console has made. */
  async refresh(): Promise<void> {
    const { watch } = this;
    if (!watch) return;
    watch.yarn?.hurry();
    watch.processes.value = (await this.surroundings.local?.list()) ?? [];
  }

  stop(): void {
    const { masters, hdfs, yarn, processes, stopTicking } = this.watch ?? {};
    for (const part of [masters, hdfs, yarn, processes]) part?.stop();
    stopTicking?.();
    this.watch = undefined;
  }

  private start(): Watch {
    const { host, config, local } = this.surroundings;
    const poll = <T>(ask: () => Promise<T>): Poll<T> => new Poll(host.clock, ask, () => this.answers.announce());
    const watch: Watch = {
      masters: new Masters(this.surroundings, () => this.answers.announce()),
      hdfs: poll(() => this.askHdfs()),
      yarn: runsLocally(config) ? undefined : poll(() => this.askYarn()),
      processes: poll(async () => (await local?.list()) ?? []),
      stopTicking: every(host.clock, tickMs, () => this.tick(watch)),
    };
    return watch;
  }

  private async askHdfs(): Promise<ClusterReport> {
    const { admin, nameNode } = this.clients.hdfs;
    const [report, { events }] = await Promise.all([admin.getReport({}), nameNode.getHealth({})]);
    this.throughput.take(this.surroundings.host.clock.monotonicMs(), report.nodes);
    this.history.addEvents(events);
    return report;
  }

  private async askYarn(): Promise<Yarn> {
    const { yarn } = this.clients.jobs;
    const [cluster, { applications }] = await Promise.all([yarn.describeCluster({}), yarn.listApplications({})]);
    const ofJobs = applications.flatMap(({ type, status }) =>
      type === "MAPREDUCE" ? JobStatus.decode(status).events : [],
    );
    this.history.addEvents([
      ...cluster.events,
      ...ofJobs.map(({ timeMs, text }) => ({ timeMs, text, isTrouble: true })),
    ]);
    return { ...cluster, applications };
  }

  private describe({ masters, hdfs, yarn, processes: { value: processes = [] } }: Watch): Look {
    const workers = workersOf(hdfs.value?.nodes ?? [], yarn?.value?.nodes ?? [], processes);
    const views = masters.describe(processes);
    const isAway = (wanted: string): boolean => !views.some(({ role, isActive }) => role === wanted && isActive);
    if (isAway("namenode")) doubt(workers, "dataNode", "NameNode");
    if (isAway("resourcemanager")) doubt(workers, "nodeManager", "ResourceManager");
    return {
      masters: views,
      workers,
      report: hdfs.value,
      yarn: yarn?.value,
      yarnProblem: yarn?.problem,
    };
  }

  private tick(watch: Watch): void {
    const { clock } = this.surroundings.host;
    if (clock.monotonicMs() - this.wantedMs > lingerMs) this.stop();
    this.answers.announce();
    if (!watch.masters.haveAnswered) return;
    const [timeMs, processes, report] = [clock.nowMs(), watch.processes.value ?? [], watch.hdfs.value];
    const localWorkers = processes
      .filter(({ rack }) => rack !== undefined)
      .map((process) => ({
        title: `The process ${process.name}`,
        state: processBadge(process) ?? ({ label: "Running", tone: "good" } as const),
      }));
    this.history.noteStates(timeMs, [...watch.masters.describe(processes), ...localWorkers]);
    const rate = (figure: "readRate" | "writeRate"): number => (watch.hdfs.problem ? 0 : this.throughput.total(figure));
    this.history.addSample({
      timeMs,
      readRate: rate("readRate"),
      writeRate: rate("writeRate"),
      containers: watch.yarn?.value?.nodes.reduce((sum, { containers }) => sum + containers, 0) ?? 0,
      blocksToRepair: report ? report.underReplicatedBlocks + report.missingBlocks : 0,
    });
  }
}
