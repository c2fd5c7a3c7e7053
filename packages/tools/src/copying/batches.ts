/** Work that a program shares out: each map of its job takes one batch. */
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type JobResult, runJob, type Task } from "howdah";

const nameOf = (index: number): string => `batches/${index}.json`;

export async function runBatches(job: object, batches: unknown[]): Promise<JobResult> {
  const directory = await mkdtemp(join(tmpdir(), "howdah-batches-"));
  try {
    for (const [index, batch] of batches.entries())
      await writeFile(join(directory, `${index}.json`), JSON.stringify(batch));
    return await runJob(job, {
      input: batches.length,
      files: [`${directory}#batches`],
      settings: { "mapreduce.job.maps": batches.length },
    });
  } finally {
    await rm(directory, { recursive: true });
  }
}

export async function batchOf<Batch>(task: Task, index: number): Promise<Batch> {
  return JSON.parse(await readFile(task.file(nameOf(index)), "utf8"));
}

/** Two attempts of one map must not write the same file at once. */
export const batchSettings = { "mapreduce.job.reduces": 0, "mapreduce.map.speculative": false };
