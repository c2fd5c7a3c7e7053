/**
 * How a job comes to its end, whoever dies on the way. When every task has succeeded, the job's record is put in the
 * staging directory: that decides the commit. The files are then moved, `_SUCCESS` comes after them all, and the record
 * goes on to the history directory. Whoever takes the job over and finds the record in staging repeats those steps.
 */
import { posix } from "node:path";
import type { HdfsClient } from "@howdah/hdfs-client";
import { unless } from "@howdah/platform";
import type { JobRecord } from "@howdah/rpc/generated/mapreduce";
import { type JobSpecification, jobIdOf } from "../specification";
import { OutputDirectory } from "./output-directory";
import { formatRecord, readGenuineRecord, readRecord } from "./records";

// Above every master's number.
const undertaker = 999_999;

/** Its viewers get it from the history server. */
const modeOf = ({ viewers }: JobRecord): number | undefined => (viewers === undefined ? undefined : 0o600);

export class JobEnding {
  readonly output: OutputDirectory;
  private readonly decisionPath: string;
  private readonly historyPath: string;

  constructor(
    private readonly hdfs: HdfsClient,
    private readonly specification: JobSpecification,
    private readonly holder: number,
  ) {
    this.output = new OutputDirectory(hdfs, specification, holder);
    this.decisionPath = posix.join(specification.stagingDirectory, "COMMIT_STARTED");
    this.historyPath = posix.join(specification.historyDirectory, jobIdOf(specification.applicationId));
  }

  /** If the job's end was decided before, it is carried out, and its record returned. */
  async takeOver(): Promise<JobRecord | undefined> {
    await this.output.takeOver();
    if (this.holder === 1) return undefined;
    const decided = await readRecord(this.hdfs, this.decisionPath);
    if (decided) return this.commit(decided).then(() => decided);
    const found = await readGenuineRecord(this.hdfs, this.historyPath);
    const ended = found?.user === this.specification.user ? found : undefined;
    if (ended && ended.outcome !== "SUCCESS") await this.output.discard();
    return ended;
  }

  async conclude(outcome: JobRecord): Promise<void> {
    const record = { ...outcome, viewers: this.specification.viewers };
    if (record.outcome === "SUCCESS") {
      await this.output.publish(this.decisionPath, formatRecord(record), modeOf(record));
      await this.commit(record);
      return;
    }
    // Whatever keeps the record from being written must not keep the user from hearing why the job failed.
    await Promise.allSettled([this.saveInHistory(record)]);
    await this.output.discard();
  }

  async removeStaging(): Promise<void> {
    await this.hdfs.delete(this.specification.stagingDirectory, { recursive: true });
  }

  private async commit({ files }: JobRecord): Promise<void> {
    await this.output.commit(files);
    // If another user has taken its name, the job goes without a record, but does not fail.
    await this.hdfs
      .rename(this.decisionPath, this.historyPath, { overwrite: true })
      .catch(unless("notFound", "accessDenied", "alreadyExists"));
  }

  /** A master knows more than an undertaker does, and a success is never written over. */
  private async saveInHistory(record: JobRecord): Promise<void> {
    const { hdfs, historyPath, holder } = this;
    const draft = posix.join(posix.dirname(historyPath), `.${record.id}.${holder}`);
    const overwrite = holder !== undertaker && (await readRecord(hdfs, historyPath))?.outcome !== "SUCCESS";
    try {
      await hdfs.writeFile(draft, formatRecord(record), { overwrite: true, mode: modeOf(record) });
      await hdfs.rename(draft, historyPath, { overwrite });
    } finally {
      await hdfs.delete(draft);
    }
  }
}

/** For a job whose application is over, but whose master may not have seen it out. Resolves with how it really ended. */
export async function settleJob(
  hdfs: HdfsClient,
  specification: JobSpecification,
  fate: Pick<JobRecord, "outcome" | "diagnostics" | "finishedMs">,
): Promise<JobRecord> {
  const { applicationId, name, user, submittedMs, isUber, maps, reduces } = specification;
  const ending = new JobEnding(hdfs, specification, undertaker);
  const known = await ending.takeOver();
  const record = known ?? {
    id: jobIdOf(applicationId),
    name,
    user,
    submittedMs,
    isUber,
    maps,
    reduces,
    ...fate,
    mapFraction: 0,
    reduceFraction: 0,
    counters: [],
    attempts: [],
    files: [],
  };
  if (!known) await ending.conclude(record);
  await ending.removeStaging();
  return record;
}
