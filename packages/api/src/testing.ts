/** All that `import ... from "howdah/testing"` offers. Every name here is a promise to keep. */
export { type Pairs, type TestOptions, type TestResult, testJob, testMap, testReduce } from "@howdah/mapreduce/testing";
