import type { Configuration } from "@howdah/config";
import type { Platform } from "@howdah/platform";
import type { Assignment } from "@howdah/rpc/generated/mapreduce";
import type { Counters } from "../counters";
import type { FileStore } from "../file-store";
import type { Task } from "../job";
import type { AttemptOutput } from "../output/attempt-output";
import type { Engine, Program } from "../program";
import type { RunFormat } from "../sorting/ordering";
import type { JobSpecification } from "../specification";
import { Pacer } from "./pacer";
import type { Coordination, Reporter } from "./worker";
import type { Workspace } from "./workspace";

/** What lasts for all of a container's tasks. */
export interface JobContext {
  host: Platform;
  config: Configuration;
  specification: JobSpecification;
  files: FileStore;
  workspace: Workspace;
}

/** One try at one task. */
export interface Attempt extends JobContext {
  program: Program;
  assignment: Assignment;
  coordinator: Coordination;
  reporter: Reporter;
  format: RunFormat;
  output: AttemptOutput;
  counters: Counters;
  /** What the job's own code sees. */
  task: Task<unknown> & { inputFile: string | undefined };
  engine: Engine;
}

export function refuseLateEmit(): never {
  throw new Error("emit was called after its task had ended. Await every promise that emits; forEach does not.");
}

/**
 * Hands records to the job's code until there are none left for now.
 * @param some Runs until then, or until there is something to wait for, which it returns. Plain loops optimize best.
 */
export async function drive(
  { output, reporter }: Attempt,
  fraction: () => number,
  some: (pacer: Pacer) => Promise<unknown> | "pause" | "done",
  pacer = new Pacer(),
): Promise<void> {
  for (let wait = some(pacer); wait !== "done"; wait = some(pacer)) {
    if (wait !== "pause") await wait;
    if (output.needsDrain) await output.drain();
    if (wait !== "pause" && !pacer.isDue()) continue;
    reporter.progress(fraction());
    await pacer.pause();
  }
}
