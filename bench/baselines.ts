/** Howdah against what one machine does with no cluster at all. The two take turns, so noise falls on both. */
import { strictEqual } from "node:assert";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { TestCluster } from "../test/support/cluster";
import { cleanUpOnInterrupt, run, succeeded } from "../test/support/commands";
import { writeNoise } from "../test/support/data";
import { median, printTable, rounded, seconds, settle, withSpread } from "./samples";
import { writeRandomLines } from "./workloads/local-rivals";

const rounds = 3;

interface Contest {
  name: string;
  baselineName: string;
  maxRatio: number;
  prepare(): Promise<unknown>;
  howdah(): Promise<unknown>;
  baseline(): Promise<unknown>;
  /** Checks what Howdah made, which is at /out. */
  verify(): Promise<unknown>;
}

export async function runBaselines(): Promise<void> {
  const cluster = await TestCluster.start();
  cleanUpOnInterrupt(() => cluster.destroy());
  const rows = [["Work", "Howdah, s", "Baseline", "Baseline, s", "Ratio", "At most"]];
  try {
    for (const contest of [tinyJob(cluster), terasort(cluster), put(cluster)]) rows.push(await hold(cluster, contest));
  } finally {
    await cluster.destroy();
  }
  printTable(rows);
}

async function hold(cluster: TestCluster, contest: Contest): Promise<string[]> {
  console.error(`Measuring ${contest.name}`);
  await contest.prepare();
  const [howdah, baseline]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    await settle();
    howdah.push(await seconds(contest.howdah));
    await contest.verify();
    await succeeded(cluster.dfs("-rm", "-r", "/out"));
    await settle();
    baseline.push(await seconds(contest.baseline));
    for (const copy of [1, 2, 3]) rmSync(join(cluster.scratch, `out-${copy}`), { force: true });
  }
  const ratio = median(howdah) / median(baseline);
  const verdict = `${contest.maxRatio}${ratio > contest.maxRatio ? ": missed" : ""}`;
  return [contest.name, withSpread(howdah), contest.baselineName, withSpread(baseline), rounded(ratio), verdict];
}

function tinyJob(cluster: TestCluster): Contest {
  return {
    name: "wordcount of two lines",
    baselineName: "`node -e 0`",
    maxRatio: 30,
    prepare: () => succeeded(cluster.shell("printf 'a b\\nb\\n' | hdfs dfs -put - /lines")),
    howdah: () => succeeded(cluster.job("wordcount", "/lines", "/out")),
    baseline: () => succeeded(run([process.execPath, "-e", "0"])),
    verify: async () => strictEqual(await cluster.cat("/out/part-*"), "a\t1\nb\t2\n"),
  };
}

function terasort(cluster: TestCluster): Contest {
  const cwd = cluster.scratch;
  let checksum = "";
  return {
    name: "terasort of 500 MB",
    baselineName: "`LC_ALL=C sort --parallel=2`",
    maxRatio: 2,
    async prepare() {
      const { stderr } = await succeeded(cluster.job("teragen", "5m", "/rows"));
      checksum = BigInt(/CHECKSUM=(\d+)/.exec(stderr)?.[1] ?? 0).toString(16);
      writeRandomLines(join(cwd, "lines"), 500e6);
    },
    howdah: () => succeeded(cluster.job("terasort", "-D", "mapreduce.job.reduces=2", "/rows", "/out")),
    baseline: () => succeeded(run(["sort", "--parallel=2", "-o", "out-1", "lines"], { cwd, env: { LC_ALL: "C" } })),
    async verify() {
      await succeeded(cluster.job("teravalidate", "/out", "/out/_report"));
      strictEqual(await cluster.cat("/out/_report/part-*"), `checksum\t${checksum}\n`);
    },
  };
}

function put(cluster: TestCluster): Contest {
  const copies = "for copy in 1 2 3; do dd if=gibibyte of=out-$copy bs=1048576 conv=fsync || exit; done";
  return {
    name: "put of 1 GiB, replication 3",
    baselineName: "three `dd conv=fsync`",
    maxRatio: 2.5,
    prepare: async () => writeNoise(join(cluster.scratch, "gibibyte"), 1024),
    howdah: () => succeeded(cluster.dfs("-put", "gibibyte", "/out")),
    baseline: () => succeeded(run(["sh", "-c", copies], { cwd: cluster.scratch })),
    verify: () => succeeded(cluster.shell("hdfs dfs -cat /out | cmp - gibibyte")),
  };
}
