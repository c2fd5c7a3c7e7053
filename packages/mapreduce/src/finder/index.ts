/** A job is described by its master while it runs, and by the history server afterwards. */
import { type Configuration, isSecure, rpcOptions, settings } from "@howdah/config";
import { HowdahError, messageOf, unless } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import { JobControl, JobHistory, type JobRecord } from "@howdah/rpc/generated/mapreduce";
import type { ApplicationReport, ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import { connectToResourceManager, hasEnded } from "@howdah/yarn-client";
import { reportOf } from "../client/submit";
import { jobIdOf } from "../specification";

export class JobFinder {
  readonly yarn: RpcClient<ResourceManager>;
  readonly history: RpcClient<JobHistory>;
  readonly user: string;
  private readonly options: ReturnType<typeof rpcOptions>;
  private readonly isSecure: boolean;

  constructor(host: Host, config: Configuration, client: Parameters<typeof connectToResourceManager>[2]) {
    this.yarn = connectToResourceManager(host, config, client);
    [this.user, this.isSecure] = [client.user, isSecure(config)];
    this.options = { ...rpcOptions(config, client.user), timeoutMs: 10_000, patienceMs: 0 };
    const peer = { role: "history server", address: config.get(settings.historyAddress) };
    this.history = connect(host, JobHistory, peer, this.options);
  }

  report(applicationId: string): Promise<ApplicationReport> {
    return this.yarn.watchApplication({ applicationId, knownVersion: 0 });
  }

  async askMaster<T>(report: ApplicationReport, ask: (master: RpcClient<JobControl>) => Promise<T>): Promise<T> {
    const guise =
      this.isSecure && !hasEnded(report)
        ? ({ kind: "pass", pass: await this.yarn.getPass(report) } as const)
        : undefined;
    if (!report.master || hasEnded(report)) {
      const problem = hasEnded(report) ? "has ended" : "has no master yet";
      throw new HowdahError("notFound", `${jobIdOf(report.applicationId)} ${problem}.`);
    }
    const peer = { role: "ApplicationMaster", address: report.master, guise };
    const master = connect(this.yarn.onward(), JobControl, peer, this.options);
    return ask(master).finally(() => master.close());
  }

  async describe(applicationId: string, warn: (message: string) => void): Promise<JobRecord> {
    const jobId = jobIdOf(applicationId);
    const report = await this.report(applicationId).catch(unless("notFound", "unreachable", "standby"));
    if (!report) return this.history.getJob({ jobId });
    try {
      if (hasEnded(report)) return await this.history.getJob({ jobId });
      if (report.state !== "ACCEPTED") return await this.askMaster(report, (master) => master.describeJob({}));
    } catch (error) {
      if (!(error instanceof HowdahError) || error.kind === "accessDenied") throw error;
      warn(`This is only what the ResourceManager knows. ${messageOf(error)}`);
    }
    const { name, user, startedMs, finishedMs } = report;
    const unknown = { isUber: false, attempts: [], files: [] };
    return { ...reportOf(report), id: jobId, name, user, submittedMs: startedMs, finishedMs, ...unknown };
  }

  close(): void {
    this.yarn.close();
    this.history.close();
  }
}
