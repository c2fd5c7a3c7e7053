import { existsSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { processStartMark } from "@howdah/platform/node";
import { afterAll, beforeAll, expect, test } from "vitest";
import { counterOf, succeeded, until } from "../support/commands";
import { flipByte } from "../support/data";
import { signalIfAlive } from "../support/job-under-fire";
import { Range } from "../support/kill-matrix";
import { descendantsOf } from "../support/system";

let range: Range;

beforeAll(async () => {
  range = await Range.open();
});
afterAll(() => range.cluster.destroy());

test.each([
  ["terasort", "a NodeManager", "shuffle"],
  ["wordcount", "the ApplicationMaster", "commit"],
])("%s is exact after kill -9 of %s during the %s", (job, victim, moment) => range.survives(job, victim, moment));

test("F45: map outputs that are deleted, cut short or damaged are made again", async () => {
  const job = range.start("wordcount", "-D", "mapreduce.job.reduce.slowstart.completedmaps=1");
  await job.reachMap();
  const finished = async () =>
    (await job.describe()).attempts.filter(({ outcome }) => outcome === "SUCCESS").map(({ id }) => id);
  await until("three maps have finished", async () => (await finished()).length >= 3);
  const files = range
    .applicationDirectories()
    .flatMap((home) => readdirSync(join(home, "output")).map((name) => join(home, "output", name)));
  const [deleted, cut, damaged] = (await finished()).map((id) => files.find((path) => path.includes(`${id}.`)));
  rmSync(deleted);
  truncateSync(cut, statSync(cut).size - 1);
  flipByte(damaged, 1000);
  const outcome = await job.release();
  await range.expectExact("wordcount", outcome);
  expect(outcome.stderr).toMatch(/run again for lost output.*does not match its checksum/);
  expect(counterOf(outcome, "Failed reduce tasks")).toBeNaN();
});

test("a laptop's sleep, longer than every limit, costs a job nothing", async () => {
  const job = range.start("wordcount", "-D", "mapreduce.task.timeout=10s");
  await job.reachMap();
  const pids = await descendantsOf((await range.cluster.status()).daemons.map(({ pid }) => pid));
  const signalAll = (name) => pids.map((pid) => signalIfAlive(pid, name));
  signalAll("SIGSTOP");
  // The sleep is what is tested.
  await pause(12_000);
  signalAll("SIGCONT");
  const outcome = await job.release();
  await range.expectExact("wordcount", outcome);
  expect(outcome.stderr).not.toMatch(/run again|taken over/);
});

test("F40: a killed NodeManager leaves no process, not even a grandchild that ignores SIGTERM, and no memory held", async () => {
  const { cluster } = range;
  const [script, marks] = [join(cluster.scratch, "stubborn.sh"), join(cluster.scratch, "marks")];
  const first = `trap '' TERM; (sleep 600 & echo $! $LOCAL_DIRS > ${marks}.tmp; mv ${marks}.tmp ${marks}; wait)`;
  writeFileSync(script, `#!/bin/sh\n[ -e ${marks} ] || { ${first}; }\nwc -l\n`);
  const options = [
    "-files",
    script,
    "-mapper",
    "stubborn.sh",
    "-D",
    "mapreduce.job.maps=1",
    "-D",
    "mapred.min.split.size=1g",
  ];
  const running = cluster.howdah(["mapred", "streaming", "-input", "/text", "-output", "/stubborn", ...options]);
  await until("the grandchild runs", () => existsSync(marks));
  const [, pid, nodeManager] = /^(\d+) .*(nodemanager-\d)/.exec(readFileSync(marks, "utf8"));
  await succeeded(cluster.control("kill", nodeManager));
  await until("the grandchild has ended", () => processStartMark(Number(pid)) === undefined);
  await succeeded(cluster.control("restart", nodeManager));
  await succeeded(running);
  expect(await cluster.cat("/stubborn/part-*")).toBe("100000\t\n");
  await until(
    "no memory is held",
    async () => !/\s[1-9]\d*M/.test((await cluster.howdah(["mapred", "job", "-list", "all"])).stdout),
  );
});

test("a task that never yields is timed out, even inside its master", async () => {
  const { cluster } = range;
  const job =
    'import { defineJob, types } from "howdah";\nexport default defineJob({ key: types.text, value: types.text, map() { for (;;); } });';
  writeFileSync(join(cluster.scratch, "spin.ts"), job);
  const limits = ["mapreduce.task.timeout=3s", "mapreduce.map.maxattempts=1", "mapred.min.split.size=1g"].flatMap(
    (pair) => ["-D", pair],
  );
  expect((await cluster.job("spin.ts", ...limits, "/text", "/spun")).stderr).toMatch(
    /ApplicationMaster 2 has taken over.*It timed out/s,
  );
});

test("a container is killed for what is resident in all of its processes, and for nothing else (U24)", async () => {
  const stream = (output, code) =>
    range.cluster.howdah([
      ...[
        "mapred",
        "streaming",
        "-input",
        "/text",
        "-output",
        output,
        "-reducer",
        "NONE",
        "-mapper",
        `${process.execPath} -e "${code}"`,
      ],
      ...["mapreduce.map.memory.mb=256", "mapreduce.map.maxattempts=1", "mapred.min.split.size=1g"].flatMap((pair) => [
        "-D",
        pair,
      ]),
    ]);
  await succeeded(stream("/virtual", "const held = Buffer.alloc(2 ** 30); setTimeout(() => held.length, 2500)"));
  const { stderr } = await stream(
    "/resident",
    "const held = Buffer.alloc(2 ** 28, 1); setInterval(() => held.length, 1000)",
  );
  expect(stderr).toMatch(/\d{3} MB were resident, and the limit is 256 MB\. Raise mapreduce\.map\.memory\.mb\./);
});
