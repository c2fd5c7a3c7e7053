import * as jobApi from "@howdah/mapreduce/job";
import { HowdahError } from "@howdah/platform";
import type { JobOptions, JobResult, Runnable } from "./jobs/options";
import { openFileSystem } from "./open-file-system";

/**
 * Runs a job, and resolves when it has succeeded. One that has not rejects as `jobFailed`.
 * Several jobs are a chain: each reads the output of the one before, and what lies between them is removed afterwards.
 */
export async function runJob(jobs: Runnable | Runnable[], options: JobOptions): Promise<JobResult> {
  const api = { ...jobApi, HowdahError, openFileSystem, runJob };
  // The client is most of MapReduce, and few programs need it.
  return (await import("./jobs/chain")).runChain([jobs].flat(), options, api);
}
