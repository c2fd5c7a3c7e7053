import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { loadCodec } from "../compression";
import { Counters } from "../counters";
import { Bytes, types } from "../job";
import { hadoopHash } from "../job/hashing";
import { Collector } from "./collector";
import { Merge } from "./merge";
import { Folder } from "./merging";
import { SortBuffer } from "./sort-buffer";

const scratch = mkdtempSync(join(tmpdir(), "howdah-"));
let files = 0;
afterAll(() => rmSync(scratch, { recursive: true }));

function collect(program, pairs, { partitions = 1, bufferBytes = 30_000, partitioner = undefined } = {}) {
  const collector = new Collector({
    program,
    format: program,
    buffer: new SortBuffer(Buffer.alloc(bufferBytes)),
    partitions,
    partitioner,
    mergeFactor: 3,
    nextRunPath: () => join(scratch, String(++files)),
    counters: new Counters(),
  });
  for (const [key, value] of pairs) collector.collect(key, value);
  return collector.finish(2);
}

function reduce(program, runs, partition) {
  const [merge, folder, groups] = [
    new Merge(
      runs.map(({ segments }) => segments[partition]),
      program,
    ),
    new Folder(program),
    [],
  ];
  while (merge.nextKey()) {
    const values = [];
    for (let value = folder.nextValue(merge); value; value = folder.nextValue(merge))
      values.push(program.value.decode(value));
    groups.push([program.key.decode(merge.key), values.sort((a, b) => a - b)]);
  }
  merge.close();
  return groups;
}

const plain = { key: types.text, value: types.integer };
const keys = fc
  .tuple(
    fc.constantFrom("", "shared prefix ", "x".repeat(200)),
    fc.array(fc.constantFrom("a", "b", "\0", "é"), { maxLength: 7 }),
  )
  .map(([prefix, letters]) => prefix + letters.join(""));
const pairs = fc.array(fc.tuple(keys, fc.nat(70_000)), { maxLength: 2500, size: "max" });

const backwards = { parse: (key) => key.slice(0), compare: (a, b) => b.compare(a) };

test.each([
  ["no combiner", undefined, types.integer],
  ["an order of its own", (a, b) => a + b, types.integer, { order: backwards }],
  ["compression", undefined, types.integer, { codec: await loadCodec("SnappyCodec") }],
  ["a combiner of numbers", (a, b) => a + b, types.integer],
  ["a combiner of encoded values", (a, b) => a + b, types.json()],
])("with %s, each key reaches its partition once, in order, with its values", (_, combine, value, format = {}) => {
  const program = { ...plain, combine, value, ...format };
  fc.assert(
    fc.property(pairs, fc.integer({ min: 1, max: 4 }), (emitted, partitions) => {
      const model = new Map();
      for (const [key, value] of emitted) model.set(key, [...(model.get(key) ?? []), value]);
      const expected = [...model]
        .map(([key, values]) => [key, combine ? [values.reduce(combine)] : values.sort((a, b) => a - b)])
        .sort(([a], [b]) => Buffer.from(a).compare(Buffer.from(b)) * (format.order ? -1 : 1));
      const runs = collect(program, emitted, { partitions });
      for (let partition = 0; partition < partitions; partition++) {
        const isHere = ([key]) => (hadoopHash(Bytes.from(key)) & 0x7fffffff) % partitions === partition;
        expect(reduce(program, runs, partition)).toEqual(expected.filter(isHere));
      }
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("a combiner may change its arguments, even when a total outgrows the buffer", () => {
  const program = {
    key: types.text,
    value: types.json(),
    combine: (a, b) => Object.assign(b, { text: a.text + b.text }),
  };
  const emitted = Array.from({ length: 6000 }, (_, index) => [String(index % 30), { text: "x" }]);
  const runs = collect(program, emitted);
  expect(reduce(program, runs, 0).map(([, [{ text }]]) => text.length)).toEqual(Array(30).fill(200));
});

test("a total that has lost a digit on the way is refused", () => {
  const emitted = [2 ** 53 - 1, 2, -5].map((value) => ["key", value]);
  expect(() => collect({ ...plain, combine: (a, b) => a + b }, emitted)).toThrow("declares types.integer");
});

test("keys hash as Hadoop's Text does", () => {
  expect(["", "a", "hello", "é"].map((key) => hadoopHash(Bytes.from(key)))).toEqual([1, 128, 127791473, -1017]);
});

test("a damaged run is noticed", () => {
  const runs = collect(plain, [["key", 1]]);
  writeFileSync(runs[0].path, readFileSync(runs[0].path, "latin1").replace("key", "kez"), "latin1");
  expect(() => reduce(plain, runs, 0)).toThrow("does not match its checksum");
});

test("a record that cannot fit, or a partition that does not exist, is explained", () => {
  expect(() => collect(plain, [["x".repeat(40_000), 1]])).toThrow("Raise mapreduce.task.io.sort.mb");
  expect(() => collect(plain, [["x", 1]], { partitioner: () => 1 })).toThrow("gave 1, but reducers go from 0 to 0");
});
