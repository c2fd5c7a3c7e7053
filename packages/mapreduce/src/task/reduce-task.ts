import { settings } from "@howdah/config";
import type { Write } from "../job";
import type { Program } from "../program";
import { ShuffleClient } from "../shuffle/client";
import { Fetcher } from "../shuffle/fetcher";
import { gatherMapOutputs } from "../shuffle/gather";
import { Merge } from "../sorting/merge";
import { mergeDown, mergeToRun } from "../sorting/merging";
import { DamagedSegment, type Segment } from "../sorting/segment-reader";
import { reduceBufferBytes, shuffleShare } from "../specification";
import { type Attempt, drive, refuseLateEmit } from "./attempt";
import { KeyGroups } from "./key-groups";
import { BlamedFailure } from "./worker";

export async function runReduce(attempt: Attempt): Promise<void> {
  const segments = await shuffle(attempt);
  attempt.reporter.progress(shuffleShare);
  try {
    await mergeAndReduce(attempt, segments);
  } catch (error) {
    if (!(error instanceof DamagedSegment && error.origin)) throw error;
    await attempt.coordinator.reportLostOutputs({
      attemptIds: [error.origin],
      reason: error.message,
      isNodeUnreachable: false,
    });
    throw new BlamedFailure("NOBODY", error.message);
  }
}

async function shuffle(attempt: Attempt): Promise<Segment[]> {
  const { host, config, specification, assignment, workspace, reporter } = attempt;
  const fetcher = new Fetcher({
    client: new ShuffleClient(host, config.get(settings.socketTimeoutMs)),
    applicationId: specification.applicationId,
    partition: assignment.index,
    memory: workspace.memory(reduceBufferBytes(config)),
    maxSegmentsInMemory: config.get(settings.maxSegmentsInMemory),
    overflowPath: workspace.newScratchPath(),
    local: { nodeUuid: assignment.nodeUuid, directories: workspace.applicationDirectories },
    onBytes: () => reporter.alive(),
  });
  try {
    const copiers = config.get(settings.parallelCopies);
    return (
      await gatherMapOutputs({ ...attempt, clock: host.clock, copiers, fetch: (output) => fetcher.fetch(output) })
    ).flat();
  } finally {
    fetcher.close();
  }
}

async function mergeAndReduce(attempt: Attempt, fetched: Segment[]): Promise<void> {
  const { config, program, workspace, counters, format, output } = attempt;
  counters.engine("Reduce shuffle bytes").add(fetched.reduce((sum, { length }) => sum + length, 0));
  const factor = config.get(settings.sortFactor);
  const smallestFirst = fetched.filter((segment) => "path" in segment).sort((a, b) => a.length - b.length);
  let recordsFoldedEarly = 0;
  const onDisk = mergeDown<Segment>(smallestFirst, { limit: factor, factor }, (some) => {
    const run = mergeToRun(workspace.newScratchPath(), [some], program, format);
    counters.engine("Spilled Records").add(run.records);
    recordsFoldedEarly += run.foldedRecords;
    return run.segments[0] as Segment;
  });

  const merge = new Merge([...fetched.filter((segment) => "bytes" in segment), ...onDisk], format);
  const part = output.part(program.output, program);
  const groups = await reduceKeys(
    attempt,
    merge,
    program.reducer,
    (key, value) => part.write(key, value),
    shuffleShare,
  );
  counters.engine("Reduce input groups").add(groups);
  counters.engine("Reduce input records").add(merge.records + recordsFoldedEarly);
  counters.engine("Reduce output records").add(part.records);
}

/** Runs a reducer over a merge, which it closes. Resolves with how often `reduce` was called. */
export async function reduceKeys(
  attempt: Attempt,
  merge: Merge,
  setUp: Program["reducer"],
  write: Write,
  fractionSoFar: number,
): Promise<number> {
  const { program, task, engine, output } = attempt;
  try {
    let isOver = false;
    const reducer = await setUp((key, value) => (isOver ? refuseLateEmit() : write(key, value)), task, engine);
    const values = new KeyGroups(merge, program);
    const totalBytes = merge.remainingBytes || 1;
    const fraction = (): number => 1 - ((1 - fractionSoFar) * merge.remainingBytes) / totalBytes;
    await drive(attempt, fraction, (pacer) => {
      while (values.nextGroup()) {
        const result = reducer.reduce(values.firstKey, values);
        if (result instanceof Promise) return result;
        if (output.needsDrain || pacer.isDue()) return "pause";
      }
      return "done";
    });
    await reducer.finish?.();
    isOver = true;
    return values.groups;
  } finally {
    merge.close();
  }
}
