import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, inflateSync } from "node:zlib";
import { defineJob, inputs, outputs, partitionOf, runJob, types } from "howdah";
import { testJob, testMap, testReduce } from "howdah/testing";
import { afterAll, describe, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "howdah-"));
afterAll(() => rmSync(scratch, { recursive: true }));
let paths = 0;

function fileWith(content, name = "in") {
  const directory = join(scratch, String(++paths));
  mkdirSync(directory);
  writeFileSync(join(directory, name), content);
  return join(directory, name);
}

/** With no cluster in its settings, a job runs in this process. Gives its files, other than _SUCCESS. */
async function run(job, input, options = {}) {
  const output = join(scratch, String(++paths));
  const { counters } = await runJob(job, { input, output, confDir: scratch, ...options });
  const names = readdirSync(output);
  expect(names).toContain("_SUCCESS");
  const content = (name) => readFileSync(join(output, name), options.encoding ?? "utf8");
  return {
    output,
    counters,
    files: Object.fromEntries(names.filter((name) => name !== "_SUCCESS").map((name) => [name, content(name)])),
  };
}

const count = defineJob({
  key: types.text,
  value: types.integer,
  map(line, emit, task) {
    task.counter("Mine", "Lines").add();
    for (const word of line.split(" ")) emit(word, 1);
  },
  combine: (a, b) => a + b,
});

const secondarySort = defineJob({
  key: types.json(),
  value: types.integer,
  map: (line, emit) => emit(JSON.parse(line), 1),
  combine: (a, b) => a + b,
  partitioner:
    ({ reduces }) =>
    ({ name }) =>
      partitionOf(name, reduces),
  sortComparator: (a, b) => a.name.localeCompare(b.name) || b.score - a.score,
  groupComparator: (a, b) => a.name.localeCompare(b.name),
  reduce({ name }, values, emit) {
    const seen = [];
    for (const times of values) if (seen.push(`${values.key.score}x${times}`) === 3 && name === "early") break;
    emit(name, seen.join(" "));
  },
});

describe("howdah/testing", () => {
  test("runs a map alone, and holds it to its types", async () => {
    expect(await testMap(count, ["b a"])).toEqual({
      output: [
        ["b", 1],
        ["a", 1],
      ],
      namedOutputs: {},
      counters: { Mine: { Lines: 1 } },
    });
    await expect(testMap({ ...count, value: types.text }, ["a"])).rejects.toThrow("declares types.text");
  });

  test("runs a reduce alone", async () => {
    expect((await testReduce(secondarySort, [[{ name: "a", score: 2 }, [4, 5]]])).output).toEqual([["a", "2x4 2x5"]]);
  });

  test("runs a whole job, and agrees with the engine through its spills and merges", async () => {
    const names = ["early", "Zoe", "ann", "bob"];
    const lines = Array.from({ length: 40_000 }, (_, index) =>
      JSON.stringify({ name: names[index % 4], score: (index * 7) % 9001 }),
    );
    const settings = {
      "mapreduce.job.reduces": 2,
      "io.sort.mb": 1,
      "io.sort.factor": 2,
      "mapred.max.split.size": "300k",
    };
    const { parts } = await testJob(secondarySort, lines, { settings });
    const { files } = await run(secondarySort, fileWith(lines.join("\n")), {
      settings: { ...settings, "mapred.inmem.merge.threshold": 1 },
    });
    expect(Object.values(files)).toEqual(parts.map((pairs) => pairs.map((pair) => `${pair.join("\t")}\n`).join("")));
    expect(parts.flat().find(([name]) => name === "early")[1]).toMatch(/^9000x\d 8999x\d 8998x\d$/);
  });
});

test("setup and cleanup may be async, and a task finds the job's files", async () => {
  const job = defineJob({
    key: types.text,
    value: types.text,
    files: [`${fileWith("fig")}#stop`],
    async mapper(emit, task) {
      const stop = await Promise.resolve(readFileSync(task.file("stop"), "utf8"));
      const kept = [];
      return { map: (line) => line !== stop && kept.push(line), finish: async () => emit("kept", kept.join()) };
    },
  });
  expect((await run(job, fileWith("pear\nfig\nplum"))).files).toEqual({ "part-r-00000": "kept\tpear,plum\n" });
});

test("named outputs have their own files and formats, from maps and reduces", async () => {
  const job = defineJob({
    key: types.text,
    value: types.integer,
    output: outputs.none(),
    map: (line, emit, task) => (line === "bad" ? task.output("rejects")(line) : emit(line, 1)),
    reduce: (key, [value], _, task) => task.output(key, outputs.jsonLines())(key, { value }),
  });
  expect((await run(job, fileWith("bad\ngood"))).files).toEqual({
    "good-r-00000": '{"key":"good","value":{"value":1}}\n',
    "rejects-m-00000": "bad\n",
  });
  await expect(run(job, fileWith("../up"))).rejects.toThrow('"../up" is not a name for an output');
});

test("a chain hands each job's output to the next", async () => {
  const first = { ...count, output: outputs.sequenceFile({ value: "IntWritable" }) };
  const second = defineJob({
    input: inputs.sequenceFile(),
    key: types.integer,
    value: types.text,
    map: ({ key, value }, emit) => emit(value, key),
  });
  expect((await run([first, second], fileWith("a b a"))).files).toEqual({ "part-r-00000": "1\tb\n2\ta\n" });
});

test.each([
  ["GzipCodec", ".gz", gunzipSync],
  ["org.apache.hadoop.io.compress.DefaultCodec", ".deflate", inflateSync],
  ["SnappyCodec", ".snappy", undefined],
])("output compressed by %s is one stream, however much a single call emits", async (codec, suffix, decompress) => {
  const line = "0123456789".repeat(100);
  const flood = defineJob({
    ...count,
    reduce(_key, _values, emit) {
      for (let index = 0; index < 13_000; index++) emit(line);
    },
  });
  const settings = {
    "mapred.output.compress": true,
    "mapred.output.compression.codec": codec,
    "mapred.compress.map.output": true,
  };
  const { output, files } = await run(flood, fileWith("a"), { settings, encoding: "latin1" });
  expect(Object.keys(files)).toEqual([`part-r-00000${suffix}`]);
  if (decompress) expect(decompress(readFileSync(join(output, `part-r-00000${suffix}`))).length).toBe(13_000 * 1001);
  expect((await run(count, output)).files).toEqual({ "part-r-00000": `${line}\t13000\n` });
});

test("inputs may be lists and patterns, and odd names stand for themselves (U14, U21, U26)", async () => {
  const odd = fileWith("odd", "a,b {c}*%+= é");
  const tree = join(fileWith("one", "a"), "..");
  for (const [name, content] of Object.entries({ b: "two", _x: "no", ".y": "no", "z._COPYING_": "no" }))
    writeFileSync(join(tree, name), content);
  expect((await run(count, [odd, `${tree}/{a,b},${fileWith("other")}`, tree])).files["part-r-00000"]).toBe(
    "odd\t1\none\t2\nother\t1\ntwo\t2\n",
  );

  mkdirSync(join(tree, "deeper"));
  writeFileSync(join(tree, "deeper/c"), "three");
  await expect(run(count, tree)).rejects.toThrow("add -D mapreduce.input.fileinputformat.input.dir.recursive=true");
  expect(
    (await run(count, tree, { settings: { "mapred.input.dir.recursive": true } })).files["part-r-00000"],
  ).toContain("three");
});

test("a job that fails or hangs rejects, and leaves no output", async () => {
  const output = join(scratch, "none");
  const options = { input: fileWith("a"), output, confDir: scratch, settings: { "mapreduce.task.timeout": "1s" } };
  await expect(runJob({ ...count, map: () => new Promise(() => {}) }, options)).rejects.toMatchObject({
    kind: "jobFailed",
    message: expect.stringContaining("It timed out"),
  });
  await expect(
    runJob({ ...count, sortComparator: (a, b) => a > b }, { ...options, input: fileWith("a b") }),
  ).rejects.toThrow("It must give a number");
  expect(existsSync(output)).toBe(false);
});
