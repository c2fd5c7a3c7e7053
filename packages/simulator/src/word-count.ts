/**
 * The tasks of a simulated job. The real ones sort with synchronous file calls, which no simulated clock can hold up,
 * so these count words in a Map. They read, shuffle, report and write through the real code.
 */
import { crc32 } from "node:zlib";
import { settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { openPiece, visitRecords } from "@howdah/mapreduce/input";
import { inputs, outputs, partitionOf } from "@howdah/mapreduce/job";
import { AttemptOutput } from "@howdah/mapreduce/output";
import {
  encodeIndexEntry,
  FetchFailure,
  gatherMapOutputs,
  indexEntryBytes,
  runPath,
  ShuffleClient,
} from "@howdah/mapreduce/shuffle";
import type { Execute, OpenJob } from "@howdah/mapreduce/task";
import { sleep, withFile } from "@howdah/platform";
import type { Assignment, MapOutput, Split } from "@howdah/rpc/generated/mapreduce";

/** A test's chance to slow an attempt, fail it or freeze it. */
export type Meddle = (moment: "start" | "fetched" | "written", assignment: Assignment) => unknown;

type Counts = [word: string, count: number][];

const steps = 4;

export function countWords(words: Iterable<[string, number]>): Counts {
  const counts = new Map<string, number>();
  for (const [word, count] of words) counts.set(word, (counts.get(word) ?? 0) + count);
  return [...counts].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The setting `task.ms` says how long each takes. */
export function wordCounter({ host, config, specification, environment }: OpenJob, meddle: Meddle): Execute {
  const { applicationId, user, reduces } = specification;
  const files = new HdfsClient(host, config, { user, expectsPeer: true });

  const read = async ({ pieces }: Split): Promise<Counts> => {
    const words: Counts = [];
    for (const piece of pieces) {
      await visitRecords(
        openPiece(files, config, inputs.lines().layout, piece),
        (line) => words.push([String(line), 1]) > 0,
      );
    }
    return words;
  };

  const writeRun = async (name: string, counts: Counts): Promise<void> => {
    const index = Buffer.alloc(reduces * indexEntryBytes);
    let offset = index.length;
    const segments = Array.from({ length: reduces }, (_, partition) => {
      const text = JSON.stringify(counts.filter(([word]) => partitionOf(word, reduces) === partition));
      const segment = Buffer.from(`${crc32(text)} ${text}`);
      encodeIndexEntry({ offset, length: segment.length }, index.subarray(partition * indexEntryBytes));
      offset += segment.length;
      return segment;
    });
    const path = runPath(environment.LOCAL_DIRS?.split(",") ?? [], name);
    await withFile(host.disk.open(path, "create"), (file) => file.write(Buffer.concat([index, ...segments]), 0));
  };

  const download = async (
    client: ShuffleClient,
    { shuffle, runs: [run] }: MapOutput,
    partition: number,
  ): Promise<Counts> => {
    if (run === undefined) return [];
    const segment = await client.download(shuffle, { applicationId, run, partition }, async (length, receive) => {
      const bytes = Buffer.alloc(length);
      return receive(bytes).then(() => bytes.toString("latin1"));
    });
    const [checksum, text = ""] = segment.split(" ");
    if (checksum === String(crc32(text))) return JSON.parse(text);
    throw new FetchFailure(`${run} does not match its checksum`, false);
  };

  return async (assignment, reporter, coordinator) => {
    const { attemptId, split, index, outputDirectory: directory } = assignment;
    await meddle("start", assignment);
    const client = new ShuffleClient(host, config.get(settings.socketTimeoutMs));
    const fetch = (output: MapOutput): Promise<Counts> => download(client, output, index);
    const words = split
      ? await read(split)
      : (
          await gatherMapOutputs({ clock: host.clock, coordinator, assignment, reporter, copiers: 2, fetch }).finally(
            () => client.close(),
          )
        ).flat();
    await meddle("fetched", assignment);
    for (let step = 1; step <= steps; step++) {
      await sleep(host.clock, Number(config.text("task.ms") ?? 1000) / steps);
      reporter.progress(0.5 + step / (2 * steps));
    }

    const runs = split && reduces > 0 ? [`${attemptId}.1`] : [];
    const output = await AttemptOutput.open({
      files,
      config,
      random: host.random,
      directory,
      suffix: `-${index}`,
      newScratchPath: () => "",
      onSent() {},
    });
    if (runs[0]) await writeRun(runs[0], countWords(words));
    else {
      const part = output.part(outputs.text(), { isLazy: false });
      for (const [word, count] of countWords(words)) part.write(word, count);
    }
    const names = await output.close();
    await meddle("written", assignment);
    const total = words.reduce((sum, [, count]) => sum + count, 0);
    return {
      runs,
      files: names,
      counters: [{ group: "Words", name: split ? "Mapped" : "Reduced", value: String(total) }],
    };
  };
}
