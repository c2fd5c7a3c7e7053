import type { Input, Output } from "./formats";
import type { RecordType } from "./types";

export type Emit<Key = unknown, Value = unknown> = (key: Key, value: Value) => void;

export type Write = (key: unknown, value?: unknown) => void;

/** A hook may be async. One that is not costs nothing extra. */
type Done = unknown;

export interface Counter {
  add(amount?: number): void;
}

/** What a running task knows. */
export interface Task<Shared = undefined> {
  /** The file that a map task is reading. */
  readonly inputFile: string | undefined;
  /** How many reduce tasks the job has. */
  readonly reduces: number;
  /** What `prepare` returned. */
  readonly shared: Shared;
  /** The text of any setting, such as one given with -D, or `mapreduce.task.attempt.id`. */
  setting(name: string): string | undefined;
  /** Counters are summed over all tasks, and shown when the job ends. */
  counter(group: string, name: string): Counter;
  /** Says what the task is doing. It also shows that a slow task is not hung. */
  status(text: string): void;
  /** The local path of one of the job's files, or of an archive's directory. */
  file(name: string): string;
  /** Writes to the files NAME-m-00000 or NAME-r-00000, beside the part files. The default format is the job's. */
  output(name: string, format?: Output): Write;
}

/** The values of one key or, with a `groupComparator`, of one group of keys. They can be read once. */
export interface Values<Key, Value> extends Iterable<Value> {
  /** The key that came with the latest value. */
  readonly key: Key;
}

export interface Mapper<Item> {
  map(record: Item): Done;
  finish?(): Done;
}

export interface Reducer<Key, Value> {
  reduce(key: Key, values: Values<Key, Value>): Done;
  finish?(): Done;
}

/** Has either a `map` or a `mapper`. */
interface Mapping<Item, Key, Value, Shared> {
  /** Called for each input record. */
  map?(record: Item, emit: Emit<Key, Value>, task: Task<Shared>): Done;
  /** Called once in each map task, to set it up. What it returns takes the records, and cleans up in `finish`. */
  mapper?(emit: Emit<Key, Value>, task: Task<Shared>): Mapper<Item> | Promise<Mapper<Item>>;
}

export interface Preparation<Item> {
  readonly reduces: number;
  /** Picks something from up to `limit` records, read from the heads of up to ten splits. */
  sample<T>(limit: number, pick: (record: Item) => T): Promise<T[]>;
}

export interface Job<Item = string, Key = unknown, Value = unknown, Shared = undefined, Items = unknown>
  extends Mapping<Item, Key, Value, Shared> {
  /** Shown while it runs. The default is the name of its file. */
  name?: string;
  /** Beats the site files, and gives way to -D. */
  settings?: Record<string, string | number | boolean>;
  /** Shipped to every task, as with -files: local paths or hdfs:// URIs, each with `#name` if wanted. */
  files?: string[];
  /** The same, unpacked. */
  archives?: string[];
  input?: Input<Item>;
  /** In place of `input` and `map`: several inputs, each with a format and a map of its own. */
  sources?: { [Name in keyof Items]: { input: Input<Items[Name]> } & Mapping<Items[Name], Key, Value, Shared> };
  output?: Output;
  /** The types of what `map` emits. */
  key: RecordType<Key>;
  value: RecordType<Value>;

  /** Runs once, in the submitting process. What it returns must survive JSON. */
  prepare?(preparation: Preparation<Item>): Shared | Promise<Shared>;

  /** Folds two values of one key into one, before they travel. It may be applied in any order, any number of times. */
  combine?(a: Value, b: Value): Value;

  /** Gives the function that picks a key's reducer, from 0 to `task.reduces - 1`. The default is a hash. */
  partitioner?(task: Task<Shared>): (key: Key) => number;
  /** The order in which keys reach a reducer, as for `Array.sort`. The default, that of the key's type, is faster. */
  sortComparator?(a: Key, b: Key): number;
  /** Neighbouring keys for which it gives 0 share one call of `reduce`. */
  groupComparator?(a: Key, b: Key): number;

  /**
   * Called for each key, in order. Without a reduce, a key's values are folded with `combine` if there is one,
   * and written as they are if not.
   */
  reduce?(key: Key, values: Values<Key, Value>, emit: Write, task: Task<Shared>): Done;
  /** Called once in each reduce task: the counterpart of `mapper`. */
  reducer?(emit: Write, task: Task<Shared>): Reducer<Key, Value> | Promise<Reducer<Key, Value>>;
}

/** A job that is worked out from the settings, in the client and again in each task. */
export interface JobTemplate<Defined = unknown> {
  fromSettings(setting: Task["setting"]): Defined;
}

/** Describes a job. Make the result the default export of a file, and run that with `howdah job FILE`. */
export function defineJob<Key, Value, Item = string, Shared = undefined, Items = unknown>(
  job: Job<Item, Key, Value, Shared, Items>,
): Job<Item, Key, Value, Shared, Items> {
  return job;
}

/** For a job whose formats or types depend on its settings. */
export function jobFromSettings<Defined>(define: (setting: Task["setting"]) => Defined): JobTemplate<Defined> {
  return { fromSettings: define };
}
