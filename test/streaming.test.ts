/** What goes wrong for people, and what they are told. test/interop compares what goes right with Hadoop. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { processStartMark } from "@howdah/platform/node";
import { openFileSystem } from "howdah";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestCluster } from "./support/cluster";
import { howdahScript, succeeded, until } from "./support/commands";

let cluster: TestCluster;
let fs;
let outputs = 0;

const local = (name, content) => writeFileSync(join(cluster.scratch, name), content);
const stream = async (...args) => {
  const output = `out-${++outputs}`;
  return { output, ...(await cluster.howdah(["mapred", "streaming", "-output", output, ...args])) };
};
const streamLocally = (...args) => stream("-jt", "local", ...args);
const localPart = ({ output }) => readFileSync(join(cluster.scratch, output, "part-00000"), "utf8");

beforeAll(async () => {
  cluster = await TestCluster.start("--workers", "1");
  fs = await openFileSystem({ confDir: cluster.confDir });
  await fs.writeFile("/fruit", "pear\nfig\n");
  local("fruit", "pear\nfig\n");
});
afterAll(async () => {
  fs.close();
  await cluster.destroy();
});

test("a mapper that fails is shown once, with its words, its code, its input and its node (U15)", async () => {
  const mapper = "sh -c 'echo no column named qty > /dev/stderr; exit 3'";
  const { code, stderr, output } = await stream(
    "-input",
    "/fruit",
    "-mapper",
    mapper,
    "-D",
    "mapreduce.map.maxattempts=2",
  );
  expect(stderr).toMatch(
    /failed on worker-1, reading \/fruit:\nThe mapper \(sh\) exited with code 3.*\nno column named qty\n/,
  );
  expect([code, stderr.split("qty").length - 1, await fs.stat(output)]).toEqual([1, 1, undefined]);
});

test("a shipped script needs no execute bit, options come in any order, and a variable arrives whole (U16, U17, U26)", async () => {
  local("greet.sh", '#!/bin/sh\nsed "s/$/ $GREETING/" /dev/stdin\n');
  const mapper = join(cluster.scratch, "greet.sh");
  const { output } = await succeeded(
    stream(
      "-mapper",
      mapper,
      "-D",
      "mapreduce.job.reduces=2",
      "-input",
      "/fruit",
      "-cmdenv",
      "GREETING=good day",
      "-file",
      mapper,
    ),
  );
  expect((await fs.list(output)).map(({ name }) => name)).toEqual(["_SUCCESS", "part-00000", "part-00001"]);
  expect((await cluster.cat(`${output}/part-*`)).split("\n").sort()).toEqual(["", "fig good day\t", "pear good day\t"]);
});

test.each([
  ["#!/bin/sh\r\ncat\r\n", "script.sh", "script.sh has Windows line endings (CRLF)"],
  ["#!/usr/bin/env absent9\n", "script.sh", "asks for absent9, which this node does not have"],
  ["", "unshipped.py", "To ship it, add -files unshipped.py"],
  ["", "sh unshipped.sh", "To ship it, add -files unshipped.sh"],
])("the script %j, run as %s, fails with the cause and the cure (U16)", async (content, mapper, message) => {
  local("script.sh", content);
  expect((await streamLocally("-input", "fruit", "-files", "script.sh", "-mapper", mapper)).stderr).toContain(message);
});

test("each task finds its directory new, a script finds its modules, and side files are committed", async () => {
  mkdirSync(join(cluster.scratch, "code"));
  local("code/spool.js", 'module.exports = "spool";');
  local(
    "code/map.js",
    `const fs = require("node:fs"), spool = require("./spool.js"), { env } = process;
    fs.appendFileSync(spool, fs.readFileSync(0));
    process.stdout.write(fs.readFileSync(spool));
    const side = env.mapreduce_task_output_dir + "/side-" + env.mapreduce_task_partition;
    require("node:child_process").execFileSync(process.execPath, [env.HOWDAH, "hdfs", "dfs", "-put", spool, side]);`,
  );
  const options = ["-files", "code", "-cmdenv", `HOWDAH=${howdahScript}`, "-D", "mapreduce.job.maps=1"];
  const { output } = await succeeded(
    stream("-input", "/fruit,/fruit", "-mapper", `${process.execPath} code/map.js`, ...options),
  );
  expect(await cluster.cat(`${output}/*`)).toBe("fig\t\nfig\t\npear\t\npear\t\npear\nfig\npear\nfig\n");
});

test("a local job that times out takes its command's children with it", async () => {
  const mapper = "sh -c 'sleep 600 & echo $! > child; wait'";
  const { stderr } = await streamLocally("-input", "fruit", "-mapper", mapper, "-D", "mapreduce.task.timeout=2s");
  expect(stderr).toContain("It timed out");
  const pid = Number(readFileSync(join(cluster.scratch, "child"), "utf8"));
  await until("the child has ended", () => processStartMark(pid) === undefined);
});

test("a line without a tab gains one (U18)", async () => {
  expect(localPart(await succeeded(streamLocally("-input", "fruit", "-mapper", "cat", "-reducer", "cat")))).toBe(
    "fig\t\npear\t\n",
  );
});

test("a mapper that exits with 0 may stop reading (U19)", async () => {
  local("many", "line\n".repeat(200_000));
  const args = ["-input", "many", "-mapper", "head -n 1", "-D", "mapreduce.job.maps=1"];
  expect(localPart(await succeeded(streamLocally(...args)))).toBe("line\t\n");
});

test("input that is cut off on its way to the mapper is never taken for its end", async () => {
  // The cats that carry its data are its grandchildren.
  local(
    "sabotage.sh",
    "#!/bin/sh\nread first\nfor shell in $(pgrep -P $$); do pkill -KILL -P $shell -x cat; done\nexit 0\n",
  );
  local("many", "line\n".repeat(200_000));
  const { stderr } = await streamLocally("-input", "many", "-files", "sabotage.sh", "-mapper", "sabotage.sh");
  expect(stderr).toContain("had its input or its output cut off");
});

test.each([
  [["-input", "/absent"], 2, /Input path does not exist.*hdfs dfs -put LOCAL \/absent/],
  [["-input", "/fruit", "-files", "absent.py"], 2, /Cannot ship absent.py: there is no such file on the local disk/],
  [
    ["-input", "/fruit", "-mapper", "python3", "mapper.py"],
    1,
    /"mapper.py" belongs to no option. A command with arguments needs quotes/,
  ],
  [["-input", "/fruit", "-inputformat", "com.example.Mine"], 1, /Howdah, which has no JVM/],
  [["-input", "/fruit", "-numReduceTasks", "many"], 3, /mapreduce.job.reduces is "many"/],
])("%j is refused with code %i before any task runs (U22)", async (args, exitCode, message) => {
  const { code, stderr, output } = await stream(...args);
  expect(stderr).toMatch(message);
  expect([code, await fs.stat(output), existsSync(join(cluster.scratch, output))]).toEqual([
    exitCode,
    undefined,
    false,
  ]);
});
