import { basename } from "node:path";
import { settings } from "@howdah/config";
import type { Split } from "@howdah/rpc/generated/mapreduce";
import { openPiece, type PieceReader, splitLength } from "../input";
import type { Emit, Mapper } from "../job";
import type { Source } from "../program";
import { Collector } from "../sorting/collector";
import { Merge } from "../sorting/merge";
import { sortBufferBytes } from "../specification";
import { type Attempt, drive, refuseLateEmit } from "./attempt";
import { Pacer } from "./pacer";
import { reduceKeys } from "./reduce-task";

// Reducers merge anyway. One more segment for each costs less than writing all of the output again.
const maxUnmergedRuns = 2;
// The rest of a map's progress is for sorting.
const readingShare = 0.9;

/** Returns the names of the runs that it leaves for the reducers. */
export async function runMap(attempt: Attempt, split: Split): Promise<string[]> {
  const { program, task, counters, output, workspace, assignment, format, config } = attempt;
  if (task.reduces === 0) {
    const part = output.part(program.output, program);
    await mapRecords(attempt, split, (key, value) => part.write(key, value));
    counters.engine("Map output records").add(part.records);
    return [];
  }

  const bufferBytes = Math.floor(sortBufferBytes("map", config) * config.get(settings.spillShare));
  const common = {
    program,
    counters,
    buffer: workspace.sortBuffer(bufferBytes),
    mergeFactor: config.get(settings.sortFactor),
  };
  const forReducers = (): Collector =>
    new Collector({
      ...common,
      format,
      partitions: task.reduces,
      partitioner: program.partitioner?.(task),
      nextRunPath: () => workspace.newRunPath(assignment.attemptId),
    });
  const plain = { order: format.order };
  const forCombiner = (): Collector =>
    new Collector({
      ...common,
      format: plain,
      partitions: 1,
      partitioner: undefined,
      nextRunPath: () => workspace.newScratchPath(),
    });

  const mapped = program.combiner ? forCombiner() : forReducers();
  await mapRecords(attempt, split, (key, value) => mapped.collect(key, value));
  counters.engine("Map output records").add(mapped.emitted);

  let last = mapped;
  // A combiner that is a reducer, as Streaming's is, runs once over all that the map has emitted.
  if (program.combiner && mapped.emitted > 0) {
    const merge = new Merge(
      mapped.finish(common.mergeFactor).flatMap(({ segments }) => segments),
      plain,
    );
    const combined = forReducers();
    await reduceKeys(attempt, merge, program.combiner, (key, value) => combined.collect(key, value), readingShare);
    counters.engine("Combine input records").add(mapped.emitted);
    counters.engine("Combine output records").add(combined.emitted);
    last = combined;
  }
  const runs = last.finish(maxUnmergedRuns);
  for (const { bytes } of runs) counters.engine("Map output materialized bytes").add(bytes);
  return runs.map(({ path }) => basename(path));
}

async function mapRecords(attempt: Attempt, split: Split, emit: Emit): Promise<void> {
  const { files, config, program, task, counters, engine } = attempt;
  const { input, mapper: setUp } = program.sources[split.source] as Source;
  const convert = input.converter(task.setting);
  let isOver = false;
  const mapper = await setUp((key, value) => (isOver ? refuseLateEmit() : emit(key, value)), task, engine);
  const total = splitLength(split) || 1;
  let [records, done] = [0, 0];

  for (const piece of split.pieces) {
    task.inputFile = piece.path || undefined;
    const reader = await openPiece(files, config, input.layout, piece);
    const fraction = (): number => (readingShare * (done + reader.consumed)) / total;
    // An attempt that hangs is given up, and never comes back here.
    engine.signal.addEventListener("abort", reader.close);
    records += await mapPiece(attempt, reader, convert, mapper, fraction).finally(() => reader.close());
    engine.signal.removeEventListener("abort", reader.close);
    done += piece.length;
    attempt.reporter.progress((readingShare * done) / total);
    if (piece.path) counters.files(files, "read").add(piece.length);
  }
  await mapper.finish?.();
  isOver = true;
  counters.engine("Map input records").add(records);
}

async function mapPiece(
  attempt: Attempt,
  reader: PieceReader,
  convert: ReturnType<Source["input"]["converter"]>,
  mapper: Mapper<unknown>,
  fraction: () => number,
): Promise<number> {
  const { output, reporter } = attempt;
  const { records } = reader;
  const pacer = new Pacer();
  let count = 0;
  const mapSome = (): Promise<unknown> | "pause" | "done" => {
    for (let raw = records.next(); raw !== undefined; raw = records.next()) {
      const record = convert(raw as never, reader);
      if (record === undefined) continue;
      count++;
      const result = mapper.map(record);
      if (result instanceof Promise) return result;
      if (output.needsDrain || pacer.isDue()) return "pause";
    }
    return "done";
  };
  while (await records.fill()) {
    await drive(attempt, fraction, mapSome, pacer);
    reporter.progress(fraction());
  }
  return count;
}
