/** Merging files into fewer files, and folding a key's values with the job's combiner on the way. */
import { Bytes } from "../job";
import { append, emptied } from "../job/writing";
import type { Program } from "../program";
import { Merge } from "./merge";
import type { RunFormat } from "./ordering";
import { type Run, writeRun } from "./run-writer";
import type { Segment } from "./segment-reader";

export type Combining = Pick<Program, "combine" | "value">;

export class Folder {
  private readonly total = new Bytes();
  private readonly scratch = new Bytes();

  constructor(private readonly program: Combining) {}

  /** The current key's next value or, with a combiner, all of its values as one. */
  nextValue(merge: Merge): Bytes | undefined {
    const { combine, value: type } = this.program;
    const first = merge.nextValue();
    if (!first || !combine) return first;
    // The total is kept encoded, because a decoded value may be a window on a buffer that is about to move on.
    const total = append(emptied(this.total), first);
    for (let next = merge.nextValue(); next; next = merge.nextValue()) {
      const combined = type.encode(combine(type.decode(total), type.decode(next)), this.scratch);
      const source = combined === total ? total.slice(0) : combined;
      append(emptied(total), source);
    }
    return total;
  }
}

export function mergeToRun(
  path: string,
  segmentsByPartition: Segment[][],
  program: Combining,
  format: RunFormat,
): Run & { foldedRecords: number } {
  const folder = new Folder(program);
  let readRecords = 0;
  const run = writeRun(path, segmentsByPartition.length, format.codec, (sink) => {
    for (const [partition, segments] of segmentsByPartition.entries()) {
      const merge = new Merge(segments, format);
      try {
        sink.startPartition(partition);
        while (merge.nextKey()) {
          for (let value = folder.nextValue(merge); value; value = folder.nextValue(merge))
            sink.write(merge.recordKey, value);
        }
        readRecords += merge.records;
      } finally {
        merge.close();
      }
    }
  });
  return { ...run, foldedRecords: readRecords - run.records };
}

/** Merges the oldest items, up to `factor` at a time and no more than it takes, until at most `limit` are left. */
export function mergeDown<Item>(
  items: Item[],
  { limit, factor }: { limit: number; factor: number },
  merge: (some: Item[]) => Item,
): Item[] {
  const queue = [...items];
  while (queue.length > limit) {
    // With the odd-sized merge first, the bytes that are merged twice are as few as they can be.
    const count = 2 + ((queue.length - limit - 1) % (factor - 1));
    queue.push(merge(queue.splice(0, count)));
  }
  return queue;
}
