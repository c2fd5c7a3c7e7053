/** How long a writer waits when the active NameNode is lost, and whether hard work alone is ever taken for that. */
import { strictEqual } from "node:assert";
import { setTimeout as pause } from "node:timers/promises";
import { loadConfiguration } from "@howdah/api/environment";
import { settings } from "@howdah/config";
import { TestCluster } from "../test/support/cluster";
import { cleanUpOnInterrupt, succeeded } from "../test/support/commands";
import { activeOf, clientOf } from "../test/support/ha";
import { printTable, seconds, withSpread } from "./samples";

const rounds = 5;
const sorts = 3;

export async function measureFailovers(): Promise<void> {
  const cluster = await TestCluster.start("--ha");
  cleanUpOnInterrupt(() => cluster.destroy());
  try {
    const limit = (await loadConfiguration([], cluster.confDir)).get(settings.leaseMs) / 1000 + 1;
    const rows = [["Work", "Result", "At most"]];
    const mistakes = await countMistakes(cluster);
    for (const signal of ["SIGKILL", "SIGSTOP"] as const) {
      const waits = await measureWaits(cluster, signal);
      const verdict = Math.max(...waits) > limit ? `${limit} s: missed` : `${limit} s`;
      rows.push([`From ${signal} of the active NameNode to the next write`, `${withSpread(waits)} s`, verdict]);
    }
    rows.push([
      `Failovers during a teragen and ${sorts} terasorts of 1 GB`,
      String(mistakes),
      mistakes > 0 ? "0: missed" : "0",
    ]);
    printTable(rows);
  } finally {
    await cluster.destroy();
  }
}

async function measureWaits(cluster: TestCluster, signal: NodeJS.Signals): Promise<number[]> {
  console.error(`Measuring failovers after ${signal}`);
  const hdfs = await clientOf(cluster);
  const write = (): Promise<void> => hdfs.writeFile("/written", Buffer.from(signal), { overwrite: true });
  const waits: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const victim = await activeOf(cluster, "namenode");
    // The fault may fall anywhere between two renewals of the lease.
    await pause(2000 + 1000 * Math.random());
    await write();
    process.kill(victim.pid, signal);
    waits.push(await seconds(write));
    strictEqual(String(await hdfs.readFile("/written")), signal);
    await succeeded(cluster.control(signal === "SIGKILL" ? "restart" : "resume", victim.name));
  }
  hdfs.close();
  return waits;
}

async function countMistakes(cluster: TestCluster): Promise<number> {
  console.error("Measuring terasorts with standbys");
  const terms = async (): Promise<number> =>
    (await cluster.control("logs")).stdout.split(" is active, in epoch").length;
  const before = await terms();
  await succeeded(cluster.job("teragen", "10m", "/rows"));
  for (let sort = 0; sort < sorts; sort++) {
    await succeeded(cluster.job("terasort", "-D", "mapreduce.job.reduces=2", "/rows", "/out"));
    await succeeded(cluster.dfs("-rm", "-r", "/out"));
  }
  return (await terms()) - before;
}
