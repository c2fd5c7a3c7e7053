/** The same work with no cluster: on local files, in one copy, and with no fsync. */
import { ok, strictEqual } from "node:assert";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { python } from "../../test/reference/python";
import { run, scratchDirectory, succeeded } from "../../test/support/commands";
import { noise } from "../../test/support/data";
import { seconds, settle } from "../samples";
import { rounds } from "./workload";
import { writeZipfText } from "./zipf-text";

export const localRivalNames = ["Spark, local and warm", "GNU sort"];

const sort = "sort --parallel=2 -S 4G -T .";
const linesPerChunk = 100_000;

/** Teragen's keys may hold a newline, so these are as many random lines of the same length. */
export function writeRandomLines(path: string, bytes: number): void {
  for (let seed = 0; seed < bytes / (100 * linesPerChunk); seed++)
    appendFileSync(
      path,
      noise(0.75 * 99 * linesPerChunk, seed)
        .toString("base64")
        .replace(/.{99}/g, "$&\n"),
    );
}

/** Gives the samples of each. */
export async function timeLocalRivals(job: "wordcount" | "terasort", bytes: number): Promise<number[][]> {
  const cwd = scratchDirectory();
  const shell = async (script: string): Promise<string> =>
    (await succeeded(run(["bash", "-o", "pipefail", "-c", script], { cwd, env: { LC_ALL: "C" } }))).stdout;
  try {
    const counts =
      job === "wordcount" ? writeZipfText(join(cwd, "in"), bytes) : writeRandomLines(join(cwd, "in"), bytes);
    await settle();
    const env = { SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_DIRS: cwd, HADOOP_CONF_DIR: cwd };
    const { stdout } = await python("bench/clients/spark_jobs.py", [job, "in", "by-spark", String(rounds)], {
      cwd,
      env,
    });
    const script = counts ? `tr ' ' '\\n' < in | ${sort} | uniq -c | awk '{ print $2 "\\t" $1 }'` : `${sort} in`;
    const bySort: number[] = [];
    while (bySort.length < rounds) bySort.push(await settle().then(() => seconds(() => shell(`${script} > by-sort`))));
    if (counts) ok(counts === (await shell("cat by-sort")), "The counts are wrong.");
    strictEqual(await shell(`cat by-spark/part-* | ${counts ? sort : "cat"} | cmp - by-sort`), "");
    return [stdout.trim().split("\n").map(Number), bySort];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
