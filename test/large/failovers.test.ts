import { expect, onTestFinished, test } from "vitest";
import { settingOptions, TestCluster } from "../support/cluster";
import { counterOf, succeeded, until } from "../support/commands";
import { clientOf, strike, Writer } from "../support/ha";

const roles = ["namenode", "resourcemanager", "journalnode"];
const sortOptions = settingOptions({
  "mapreduce.job.reduces": 2,
  "mapreduce.map.speculative": false,
  "mapreduce.reduce.speculative": false,
});

test("writers and terasorts notice nothing of 20 masters and JournalNodes that are killed or frozen", async () => {
  const cluster = await TestCluster.start("--ha", "-D", "dfs.blocksize=16m");
  onTestFinished(() => cluster.destroy());
  const generated = await succeeded(cluster.job("teragen", "2m", "/rows"));
  const writers = [new Writer(await clientOf(cluster), "/one"), new Writer(await clientOf(cluster), "/two")];

  const sorts = [];
  let isOver = false;
  const sorting = (async () => {
    while (!isOver)
      sorts.push(await succeeded(cluster.job("terasort", ...sortOptions, "/rows", `/sorted-${sorts.length}`)));
  })();
  const striking = (async () => {
    for (let round = 0; round < 20; round++) {
      await until("a sort runs", async () =>
        (await cluster.howdah(["yarn", "application", "-list", "-appStates", "RUNNING"])).stdout.includes(
          "application_",
        ),
      );
      const fault = { role: roles[round % 3], signal: round % 2 ? "SIGSTOP" : "SIGKILL", round: Math.floor(round / 3) };
      await strike(cluster, fault, () => Promise.all(writers.map((writer) => writer.carryOn())));
    }
  })();
  await Promise.race([striking, sorting]).finally(() => {
    isOver = true;
  });
  await sorting;
  for (const writer of writers) await writer.stopAndCheck();

  const checksum = BigInt(/CHECKSUM=(\d+)/.exec(generated.stderr)[1]).toString(16);
  for (const [index, sort] of sorts.entries()) {
    expect(sort.stderr).not.toMatch(/run again for lost output|failed on|has taken over/);
    // An attempt whose grant lapsed before it could start counts as killed. Every other one ran once, to its end.
    const ran = (kind) => counterOf(sort, `Launched ${kind} tasks`) - (counterOf(sort, `Killed ${kind} tasks`) || 0);
    expect([ran("map"), ran("reduce")]).toEqual([Number(/maps: (\d+)/.exec(sort.stderr)[1]), 2]);
    await succeeded(cluster.job("teravalidate", `/sorted-${index}`, `/report-${index}`));
    expect(await cluster.cat(`/report-${index}/part-*`)).toBe(`checksum\t${checksum}\n`);
  }
  const { stdout: log } = await cluster.control("logs");
  expect(log.match(/NameNode nn\d is active/g)).toHaveLength(1 + 7);
  expect(log.match(/ResourceManager rm\d is active/g)).toHaveLength(1 + 7);
  expect(log).toContain("Took over container");
});
