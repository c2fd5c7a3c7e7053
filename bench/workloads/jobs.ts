import { ok, strictEqual } from "node:assert";
import { join } from "node:path";
import { shellWord } from "@howdah/platform";
import { repository, succeeded } from "../../test/support/commands";
import { runOn } from "../../test/support/system";
import { timeLocalRivals } from "./local-rivals";
import type { Side, Workload } from "./workload";
import { writeZipfText } from "./zipf-text";

const examples = "hadoop jar hadoop-mapreduce-examples.jar";
const [textBytes, rowCount] = [2 ** 30, 20_000_000];
const twoReducers = "-D mapreduce.job.reduces=2";

export const jobWorkloads: Workload[] = [
  {
    name: "tiny-job",
    unit: "s",
    target: 20,
    async measure(side) {
      await side.run("printf 'a b\\nb\\n' | hdfs dfs -put - /lines");
      return side.time(`${examples} wordcount /lines /out`, async () =>
        strictEqual(await side.run("hdfs dfs -cat '/out/part-*'"), "a\t1\nb\t2\n"),
      );
    },
  },
  {
    name: "wordcount",
    unit: "s",
    target: 6,
    measure: (side) => countWords(side, `${examples} wordcount`),
    measureLocally: (scale) => timeLocalRivals("wordcount", textBytes * scale),
  },
  {
    name: "wordcount-plain",
    unit: "s",
    target: 1,
    // Hadoop's example is written the plain way already.
    async measure(side) {
      const ours = `howdah job ${shellWord(join(repository, "examples/wordcount.ts"))}`;
      return countWords(side, (await side.system()).name === "Howdah" ? ours : `${examples} wordcount`);
    },
  },
  { name: "streaming", unit: "s", target: 1.5, measure: streamWords },
  {
    name: "terasort",
    unit: "s",
    target: 4,
    measure: sortRows,
    measureLocally: (scale) => timeLocalRivals("terasort", 100 * rowCount * scale),
  },
];

function countWords(side: Side, command: string): Promise<number[]> {
  return side.once(command, () => timeCounting(side, "/text", textBytes, `${command} ${twoReducers} /text /out`));
}

function streamWords(side: Side): Promise<number[]> {
  const scripts = ["mapper.py", "reducer.py"].map((name) => join(repository, "bench/clients", name));
  const options = `-files ${shellWord(scripts.join())} -mapper mapper.py -reducer reducer.py -input /streamed -output /out`;
  return timeCounting(side, "/streamed", 2 ** 28, `mapred streaming ${twoReducers} ${options}`);
}

async function timeCounting(side: Side, input: string, bytes: number, command: string): Promise<number[]> {
  const expected = await side.once(input, async () => {
    const counts = writeZipfText(join((await side.system()).scratch, "text"), bytes * side.scale);
    await side.run(`hdfs dfs -put text ${input} && rm text`);
    return counts;
  });
  return side.time(command, async () =>
    ok(expected === (await side.run("hdfs dfs -cat '/out/part-*' | LC_ALL=C sort")), "The counts are wrong."),
  );
}

async function sortRows(side: Side): Promise<number[]> {
  const { stderr } = await succeeded(runOn(await side.system(), `${examples} teragen ${rowCount * side.scale} /rows`));
  const checksum = BigInt(/CHECKSUM=(\d+)/.exec(stderr)?.[1] ?? 0).toString(16);
  const samples = await side.time(`${examples} terasort ${twoReducers} /rows /out`, async () => {
    await side.run(`${examples} teravalidate /out /out/_report`);
    strictEqual(await side.run("hdfs dfs -cat '/out/_report/part-*'"), `checksum\t${checksum}\n`);
  });
  await side.run("hdfs dfs -rm -r /rows");
  return samples;
}
