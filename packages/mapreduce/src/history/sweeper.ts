/** Removes old records and logs, and sees out the jobs that have neither a master nor a client left to do it. */
import { posix } from "node:path";
import { type Configuration, settings } from "@howdah/config";
import { type Entry, HdfsClient } from "@howdah/hdfs-client";
import { messageOf, unless } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import type { ApplicationReport } from "@howdah/rpc/generated/resourcemanager";
import { connectToResourceManager, GatheredLogs, hasEnded } from "@howdah/yarn-client";
import { settleJob } from "../ending/job-ending";
import { applicationIdOf, isJobId, type JobSpecification, stagedFiles, stagingOf } from "../specification";

// Until then, its master or its client is probably at it.
const endedGraceMs = 30_000;
// A job that the ResourceManager does not know may still be on its way there.
const unknownGraceMs = 3_600_000;

const othersMayWrite = 0o022;

export class Sweeper {
  private isSweeping = false;

  constructor(
    private readonly host: Host,
    private readonly config: Configuration,
    private readonly hdfs: HdfsClient,
  ) {}

  async sweep(): Promise<void> {
    if (this.isSweeping) return;
    this.isSweeping = true;
    await this.attempt("old records", () => this.removeOldRecords());
    await this.attempt("old logs", () => this.removeOldLogs());
    await this.attempt("the staging directory", () => this.sweepStaging());
    this.isSweeping = false;
  }

  private async removeOldRecords(): Promise<void> {
    for (const entry of await this.list(this.config.get(settings.historyDirectory))) {
      if (!/^\.?job_\d+_\d+/.test(entry.name) || this.ageOf(entry) <= this.config.get(settings.historyRetentionMs))
        continue;
      await this.hdfs.delete(entry.path);
      this.host.log.info(`Removed the record of ${entry.name}`);
    }
  }

  private async removeOldLogs(): Promise<void> {
    const { host, config, hdfs } = this;
    const oldestMs = host.clock.nowMs() - config.get(settings.gatheredLogRetentionMs);
    for (const id of await new GatheredLogs(hdfs, config).removeOlderThan(oldestMs))
      host.log.info(`Removed the logs of ${id}`);
  }

  private async sweepStaging(): Promise<void> {
    const { host, config, hdfs } = this;
    const root = config.get(settings.stagingDirectory);
    // Any other may have been made, or filled, in the name of a user with more rights.
    const users = (await this.list(root)).filter(
      ({ isDirectory, name, owner, mode }) => isDirectory && owner === name && !(mode & othersMayWrite),
    );
    const listings = users.map(async ({ name }) =>
      (await this.list(stagingOf(root, name))).map((entry) => ({ ...entry, owner: name })),
    );
    const entries = (await Promise.all(listings)).flat();
    if (entries.length === 0) return;
    const yarn = connectToResourceManager(host, config, { user: hdfs.user });
    const { applications } = await yarn.listApplications({}).finally(() => yarn.close());
    const reports = new Map(applications.map((report) => [report.applicationId, report]));

    for (const entry of entries) {
      const report = reports.get(applicationIdOf(entry.name));
      const isOver = report
        ? hasEnded(report) && host.clock.nowMs() - report.finishedMs > endedGraceMs
        : this.ageOf(entry) > (isJobId(entry.name) ? unknownGraceMs : config.get(settings.historyRetentionMs));
      if (isOver) await this.attempt(entry.path, () => this.seeOut(entry, report));
    }
  }

  /** It acts as the user whose staging directory that is, so that a specification cannot have it remove what that user could not. */
  private async seeOut(
    { path, name, owner, isDirectory }: Entry,
    report: ApplicationReport | undefined,
  ): Promise<void> {
    const hdfs = new HdfsClient(this.host, this.config, { user: owner });
    try {
      const text =
        isDirectory && (await hdfs.readFile(posix.join(path, stagedFiles.specification)).catch(unless("notFound")));
      if (!text || text.length === 0) await hdfs.delete(path, { recursive: true });
      else {
        await settleJob(hdfs, JSON.parse(String(text)) as JobSpecification, {
          outcome: report?.state === "KILLED" ? "KILL" : "FAILURE",
          diagnostics: report?.diagnostics ?? "The ResourceManager lost it, or never got it.",
          finishedMs: report?.finishedMs ?? this.host.clock.nowMs(),
        });
      }
      this.host.log.info(`Cleared up after ${name}`);
    } finally {
      hdfs.close();
    }
  }

  private async list(directory: string): Promise<Entry[]> {
    return (await this.hdfs.list(directory).catch(unless("notFound"))) ?? [];
  }

  private ageOf({ modifiedMs }: Entry): number {
    return this.host.clock.nowMs() - modifiedMs;
  }

  private attempt(subject: string, work: () => Promise<void>): Promise<void> {
    return work().catch((error: unknown) => this.host.log.warn(`Cannot clear ${subject}: ${messageOf(error)}`));
  }
}
