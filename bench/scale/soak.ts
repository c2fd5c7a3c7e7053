/** A long run of mixed work on a local cluster, and what each daemon holds meanwhile. It needs Linux. */
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { DaemonStatus, TestCluster } from "../../test/support/cluster";
import { run, succeeded } from "../../test/support/commands";
import { median, printTable, rounded } from "../samples";
import { withCluster } from "./cluster";

/** Logs and records are kept for a time, so their number is only level at a steady pace. */
const roundMs = 12_000;
const restMs = 2000;
const partCount = 9;

const mixedWork = `
  seq 300000 > numbers; hdfs dfs -mkdir -p work; hdfs dfs -put numbers work/a; hdfs dfs -appendToFile numbers work/a
  howdah job wordcount -D mapreduce.job.ubertask.enable=false work/a work/counts
  howdah job teragen 200000 work/rows; howdah job terasort -D mapreduce.job.reduces=2 work/rows work/sorted
  mapred streaming -input work/a -output work/lines -mapper cat -reducer 'wc -l'
  mapred streaming -D mapreduce.map.maxattempts=1 -input work/a -output work/never -mapper false || true
  hdfs dfs -cat 'work/sorted/part-*' | cksum; hdfs fsck /; yarn application -list -appStates ALL; hdfs dfs -rm -r work`;

const figureNames = [
  "Resident MiB",
  "Its own MiB, without the young generation",
  "Young generation, MiB",
  "Compiled code, MiB",
  "From malloc, MiB",
  "Heap in use, MiB",
  "Descriptors",
  "Files",
];

async function textAt(url: string): Promise<string> {
  return (await fetch(url, { headers: { connection: "close" } })).text();
}

/** What is not mapped from a file, and so cannot be dropped by the kernel, in the mappings whose first line matches. */
function ownMebibytes(pid: DaemonStatus["pid"], firstLine = /^/): number {
  const mappings = readFileSync(`/proc/${pid}/smaps`, "utf8").matchAll(/^([\da-f]+-.*)[\s\S]*?^Anonymous: +(\d+)/gm);
  return [...mappings].reduce((sum, [, line = "", kiB]) => sum + (firstLine.test(line) ? Number(kiB) / 1024 : 0), 0);
}

async function figuresOf(cluster: TestCluster, { name, pid, webUrl }: DaemonStatus): Promise<number[]> {
  const descriptors = readdirSync(`/proc/${pid}/fd`).length;
  const metrics = await textAt(`${webUrl}/metrics`);
  const mebibytes = (metric: string): number =>
    Number(new RegExp(`^howdah_${metric}_bytes\\S* (\\S+)`, "m").exec(metrics)?.[1]) / 2 ** 20;
  const files = (await run(["find", `${cluster.directory}/data/${name}`, "-type", "f"])).stdout.split("\n").length - 1;
  const young = mebibytes("heap_young");
  const [code, malloc] = [ownMebibytes(pid, / rwxp /), ownMebibytes(pid, /\[heap\]$/)];
  const own = ownMebibytes(pid) - young;
  return [mebibytes("resident_memory"), own, young, code, malloc, mebibytes("heap_used"), descriptors, files];
}

export function measureSoak(minutes: number): Promise<void> {
  // What is kept on purpose must reach its limit within the run.
  const keeping = {
    "yarn.resourcemanager.max-completed-applications": 100,
    "dfs.namenode.checkpoint.period": 120,
    "dfs.namenode.retrycache.expirytime.millis": 240_000,
    "yarn.log-aggregation.retain-seconds": 120,
    "mapreduce.jobhistory.max-age-ms": 120_000,
    "mapreduce.jobhistory.cleaner.interval-ms": 30_000,
  };
  return withCluster(keeping, async (cluster) => {
    const { daemons, webHdfsUrl } = await cluster.status();
    const samples: number[][][] = [];
    const startedMs = performance.now();
    while (performance.now() < startedMs + 60_000 * minutes) {
      await succeeded(cluster.shell(mixedWork));
      await textAt(`${webHdfsUrl}/webhdfs/v1/?op=LISTSTATUS`);
      await pause(Math.max(restMs, startedMs + (samples.length + 1) * roundMs - performance.now()));
      samples.push(await Promise.all(daemons.map((daemon) => figuresOf(cluster, daemon))));
    }
    const parts = Array.from({ length: partCount }, (_, part) =>
      samples.slice((part * samples.length) / partCount, ((part + 1) * samples.length) / partCount),
    );
    const course = (daemon: number, figure: number): string =>
      parts.map((part) => rounded(median(part.map((sample) => sample[daemon]?.[figure] as number)))).join(", ");
    printTable([
      [`In each ninth of ${minutes} minutes and ${samples.length} rounds`, ...figureNames],
      ...daemons.map(({ name }, index) => [name, ...figureNames.map((_, figure) => course(index, figure))]),
    ]);
  });
}
