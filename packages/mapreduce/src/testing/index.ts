/**
 * Runs a job's hooks in memory, on records that a test supplies. Keys and values are encoded, combined, partitioned and
 * sorted as on a cluster, so a mistake in any of that shows here too.
 */
import type { Job, JobTemplate } from "../job";
import { Bench, type Pairs, type TestOptions, type TestResult } from "./bench";

export type { Pairs, TestOptions, TestResult };

type Testable<Item, Key, Value, Shared, Items> =
  Job<Item, Key, Value, Shared, Items> | JobTemplate<Job<Item, Key, Value, Shared, Items>>;

/** An array or, for a job with sources, an array for each of their names. */
type Records<Item, Items> = Item[] | { [Name in keyof Items]?: Items[Name][] };

/** Gives what the map emits, in that order. */
export async function testMap<Item, Key, Value, Shared, Items>(
  job: Testable<Item, Key, Value, Shared, Items>,
  records: Records<Item, Items>,
  options: TestOptions = {},
): Promise<TestResult<Key, Value>> {
  const bench = new Bench(job, options);
  return bench.result(await bench.map(records)) as TestResult<Key, Value>;
}

/** Calls the reduce for each key with its values, in the order given. */
export async function testReduce<Item, Key, Value, Shared, Items>(
  job: Testable<Item, Key, Value, Shared, Items>,
  groups: [key: Key, values: Value[]][],
  options: TestOptions = {},
): Promise<TestResult> {
  const bench = new Bench(job, options);
  return bench.result(
    await bench.reduce(groups.map(([key, values]) => ({ key, pairs: values.map((value) => [key, value]) }))),
  );
}

/** Runs all of it. `parts` has the output of each reducer, and `output` all of them in a row. */
export async function testJob<Item, Key, Value, Shared, Items>(
  job: Testable<Item, Key, Value, Shared, Items>,
  records: Records<Item, Items>,
  options: Omit<TestOptions, "shared"> = {},
): Promise<TestResult & { parts: Pairs[] }> {
  const bench = new Bench(job, options);
  await bench.prepare(Object.values(bench.bySource(records)).flat());
  const mapped = await bench.map(records);
  const parts: Pairs[] = bench.task.reduces === 0 ? [mapped] : [];
  for (const partition of bench.partition(mapped)) parts.push(await bench.reduce(bench.group(partition)));
  return { ...bench.result(parts.flat()), parts };
}
