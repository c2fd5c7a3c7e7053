/** Runs a job in this process, one task after another, with the same engine as on a cluster. */
import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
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
const everything = { recursive: true, force: true, maxRetries: 3 };

const thisProcess: Container = {
  id: "local",
  resources: noResources,
  priority: 0,
  token: Buffer.alloc(0),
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
    name: request.name,
    user: files.user,
    submittedMs: host.clock.nowMs(),
    code: request.code,
    shared,
    inputs: request.inputs.flat(),
    maps: splits.length,
    reduces: config.get(settings.reduces),
    isUber: true,
    stagingDirectory: scratch,
    historyDirectory: "",
    resources: {},
    properties: [],
    outputDirectory: files.resolve(output ?? join(scratch, "output")),
  };
  const outputDirectory = new OutputDirectory(files, specification, 0);
  const { pendingDirectory } = outputDirectory;
  const job = new JobState({ platform: host, specification, config, splits, masterNumber: 1, pendingDirectory });
  const coordinator = new Coordinator(job);

  const run = async (onReport: (report: JobReport) => void): Promise<JobReport> => {
    const directory = shipments.length > 0 ? await copyInto(scratch, shipments) : process.cwd();
    await outputDirectory.claim();
    const stopTicking = coordinator.startTicking(() =>
      onReport({ ...statusOf(job), outcome: "UNDECIDED", diagnostics: "", waitingFor: "" }),
    );
    // An attempt that was given up may still stir, so those after it have other memory and other files.
    for (let round = 1; !job.isOver; round++) {
      const workspace = new Workspace(directory, join(scratch, `scratch-${round}`), [scratch], {
        isOwn: shipments.length > 0,
      });
      const execute = executor(
        { host, config, specification, files, workspace },
        request.reload ?? (async () => program),
      );
      await coordinator.workInPlace(thisProcess, execute);
    }
    stopTicking();
    const record = recordOf(job);
    await (record.outcome === "SUCCESS" ? outputDirectory.commit(record.files) : outputDirectory.discard());
    const last = { ...record, events: job.log.events, waitingFor: "" };
    onReport(last);
    return last;
  };
  /** The job's code has crashed this process, or has made it exit. Nothing can be waited for any more. */
  const cutShort = (): void => {
    console.error(
      `The process is ending in the middle of ${jobIdOf(specification.applicationId)}, so that job has failed.`,
    );
    process.exitCode ||= 1;
    const isOwnOutput = isLocal(files) && outputDirectory.isHeld;
    for (const path of isOwnOutput ? [scratch, dirname(pendingDirectory)] : [scratch]) rmSync(path, everything);
    if (isOwnOutput && readdirSync(specification.outputDirectory).length === 0)
      rmdirSync(specification.outputDirectory);
  };
  return {
    id: jobIdOf(specification.applicationId),
    name: request.name,
    maps: splits.length,
    reduces: specification.reduces,
    isLocal: true,
    output: isLocal(files) ? specification.outputDirectory : files.uri + specification.outputDirectory,
    watch(onReport) {
      process.once("exit", cutShort);
      return run(onReport).finally(() => {
        process.off("exit", cutShort);
        rmSync(scratch, everything);
      });
    },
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
