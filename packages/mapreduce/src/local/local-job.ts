/** Runs a job in this process, one task after another, with the same engine as on a cluster. */
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { settings } from "@howdah/config";
import type { Platform } from "@howdah/platform";
import { unpack } from "@howdah/platform/archives";
import type { Container } from "@howdah/rpc/generated/resourcemanager";
import { noResources } from "@howdah/yarn-client";
import { planJob } from "../client/plan";
import type { JobReport, JobRequest, RunningJob } from "../client/request";
import { findShipments, type Shipment } from "../client/shipping";
import { OutputDirectory } from "../ending/output-directory";
import { contentOf, type FileStore, isLocal } from "../file-store";
import { Coordinator } from "../master/coordinator";
import { JobState } from "../master/job-state";
import { recordOf, statusOf } from "../master/reports";
import { type JobSpecification, jobIdOf } from "../specification";
import { executor } from "../task/execute";
import { Workspace } from "../task/workspace";

const name = "this machine";

const thisProcess: Container = {
  ...{ id: "local", resources: noResources, priority: 0, token: Buffer.alloc(0) },
  node: { uuid: name, name, rack: "", address: { host: "", port: 0 }, servicePorts: {}, capacity: noResources },
};

/** The job is on the local disk unless its output is an hdfs:// URI. It runs while it is watched. */
export async function startLocalJob(
  host: Platform,
  stores: { local: FileStore; hdfs: FileStore },
  request: JobRequest,
): Promise<RunningJob> {
  const { program, output } = request;
  const files = /^hdfs:/i.test(output ?? "") ? stores.hdfs : stores.local;
  // As in Hadoop, there is one attempt: a second would run in the same process, on the same machine.
  const once = [settings.mapMaxAttempts, settings.reduceMaxAttempts].map(({ name }) => ({
    name,
    value: "1",
    source: "the local runner",
  }));
  const config = request.config.with(once.filter(({ name }) => !request.config.isSet(name)));
  const shipments = await findShipments({ ...stores, usual: files }, request);
  const { splits, shared } = await planJob(files, request);
  const scratch = await mkdtemp(join(tmpdir(), "howdah-local-"));
  const specification: JobSpecification = {
    applicationId: `application_local${host.random.bytes(3).readUIntBE(0, 3)}_0001`,
    ...{ name: request.name, user: files.user, submittedMs: host.clock.nowMs(), code: request.code, shared },
    ...{ maps: splits.length, reduces: config.get(settings.reduces), isUber: true },
    ...{ stagingDirectory: scratch, historyDirectory: "", resources: {}, properties: [] },
    outputDirectory: files.resolve(output ?? join(scratch, "output")),
  };
  const outputDirectory = new OutputDirectory(files, specification, 0);
  const { pendingDirectory } = outputDirectory;
  const job = new JobState({ platform: host, specification, config, splits, masterNumber: 1, pendingDirectory });
  const coordinator = new Coordinator(job);

  const run = async (onReport: (report: JobReport) => void): Promise<JobReport> => {
    const directory = shipments.length > 0 ? await copyInto(scratch, shipments) : process.cwd();
    const workspace = new Workspace(directory, join(scratch, "scratch"), [scratch]);
    const execute = executor({ host, config, specification, program, files, workspace });
    await outputDirectory.claim();
    const stopTicking = coordinator.startTicking(() =>
      onReport({ ...statusOf(job), outcome: "UNDECIDED", diagnostics: "", waitingFor: "" }),
    );
    while (!job.isOver) await coordinator.workInPlace(thisProcess, execute);
    stopTicking();
    const record = recordOf(job);
    await (record.outcome === "SUCCESS" ? outputDirectory.commit(record.files) : outputDirectory.discard());
    const last = { ...record, events: job.log.events, waitingFor: "" };
    onReport(last);
    return last;
  };
  return {
    ...{
      id: jobIdOf(specification.applicationId),
      name: request.name,
      maps: splits.length,
      reduces: specification.reduces,
      isLocal: true,
    },
    output: isLocal(files) ? specification.outputDirectory : files.uri + specification.outputDirectory,
    watch: (onReport) => run(onReport).finally(() => rm(scratch, { recursive: true, force: true, maxRetries: 3 })),
    kill: async () => coordinator.change(() => job.end("KILL", `Killed by ${files.user}.`)),
  };
}

async function copyInto(scratch: string, shipments: Shipment[]): Promise<string> {
  const directory = join(scratch, "work");
  for (const { name, store, entry, isArchive } of shipments) {
    const copy = isArchive ? join(scratch, "archives", basename(entry.path)) : join(directory, name);
    await mkdir(dirname(copy), { recursive: true });
    await writeFile(copy, contentOf(store, entry), { mode: 0o777 });
    if (isArchive) await unpack(copy, join(directory, name));
  }
  return directory;
}
