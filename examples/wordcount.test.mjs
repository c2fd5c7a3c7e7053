// node --test wordcount.test.mjs, in a project that has howdah installed.
import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { defineJob, types } from "howdah";
import { testJob, testMap } from "howdah/testing";

// In a project of your own, import the job from its file.
const wordcount = defineJob({
  key: types.text,
  value: types.integer,
  map(line, emit) {
    for (const word of line.split(" ")) emit(word, 1);
  },
  combine: (a, b) => a + b,
});

test("the map emits each word", async () => {
  deepEqual((await testMap(wordcount, ["pear fig"])).output, [
    ["pear", 1],
    ["fig", 1],
  ]);
});

test("the job counts them, in order", async () => {
  deepEqual((await testJob(wordcount, ["pear fig", "fig"])).output, [
    ["fig", 2],
    ["pear", 1],
  ]);
});
