import { settings } from "@howdah/config";
import type { ContainerExit } from "@howdah/rpc/generated/yarn";
import { exitCodes } from "@howdah/yarn-client";
import type { Attempt } from "./tasks";

export function describeExit({ task }: Attempt, { exitCode, diagnostics }: ContainerExit): string {
  const memory = settings[`${task.kind}MemoryMb`].name;
  if (exitCode === exitCodes.tooMuchMemory) return `${diagnostics} Raise ${memory}.`;
  if (/heap out of memory/.test(diagnostics)) return `Its JavaScript heap is full. Raise ${memory}, and any -Xmx.`;
  if (exitCode === exitCodes.neverStarted) return `Its container could not start: ${diagnostics}`;
  return exitCode < 0 && diagnostics
    ? diagnostics
    : `Its container ended with exit code ${exitCode}. ${diagnostics}`.trimEnd();
}

export function describeLastFailure({ task, container, record }: Attempt): string {
  const [first, ...others] = task.split?.pieces ?? [];
  const input = first?.path ? `, reading ${first.path}${others.length > 0 ? ` and ${others.length} more` : ""}` : "";
  const earlier = task.failures > 1 ? ` (failure ${task.failures} of this task)` : "";
  return `Task ${record.id}${earlier} failed on ${container.node.name}${input}:\n${record.diagnostics}`;
}
