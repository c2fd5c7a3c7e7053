import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { python } from "../reference/python";
import { TestCluster } from "../support/cluster";
import { run, succeeded } from "../support/commands";
import { noise } from "../support/data";
import { startGateway } from "../support/gateway";
import { clientOf } from "../support/ha";
import { freePortRange } from "../support/ports";
import { workWithPython, workWithRclone } from "./clients";

let [cluster, hdfs, target] = [];

beforeAll(async () => {
  cluster = await TestCluster.start("-D", "dfs.blocksize=1m");
  hdfs = await clientOf(cluster);
  target = {
    ...(await cluster.status()),
    scratch: cluster.scratch,
    user: hdfs.user,
    read: (path) => hdfs.readFile(path),
  };
});
afterAll(() => {
  hdfs?.close();
  return cluster.destroy();
});

test.each(["hdfs", "fsspec", "hdfs-native"])("Python's %s writes, lists and reads", (name) =>
  workWithPython(name, target),
);

test("rclone copies a tree, and finds every byte of it there", () => workWithRclone(target));

test("through a gateway with too few ports, a writer gets the DataNodes that have one", async ({ onTestFinished }) => {
  const ports = await freePortRange(4);
  const gateway = await startGateway(cluster, ports);
  onTestFinished(gateway.stop);
  // Only new blocks: one that is appended to may have been copied to the third node meanwhile.
  writeFileSync(join(cluster.scratch, "long"), noise(8_000_000));
  const remote = ["--config", "", "--hdfs-namenode", `127.0.0.1:${ports[0]}`, "--hdfs-username", hdfs.user];
  await succeeded(run(["rclone", ...remote, "--retries", "1", "copy", "long", ":hdfs:/few"], { cwd: cluster.scratch }));
  expect((await hdfs.readFile("/few/long")).equals(noise(8_000_000))).toBe(true);
});

test("yarn-api-client submits, watches and kills an application, and reads a job's counters", async () => {
  await hdfs.writeFile("/words", Buffer.from("pear fig\nfig\n"));
  await succeeded(cluster.job("wordcount", "/words", "/counted"));
  const script = Buffer.from('echo "$GREETING" > "$1"; exec sleep 600\n');
  await hdfs.writeFile("/greet.sh", script);
  const { modifiedMs } = await hdfs.status("/greet.sh");
  mkdirSync(join(cluster.scratch, "signs"));
  writeFileSync(join(cluster.scratch, "script.json"), JSON.stringify({ size: script.length, timestamp: modifiedMs }));
  const { stdout } = await python("test/interop/yarn_client.py", [target.yarnUrl, target.historyUrl], {
    cwd: cluster.scratch,
  });
  expect(JSON.parse(stdout)).toEqual({
    greeting: "hello\n",
    running: { user: "ada", name: "greeter", runningContainers: 1, applicationTags: "demo" },
    busyNodes: 1,
    ended: { state: "KILLED", finalStatus: "KILLED", diagnostics: "Killed by ada." },
    attempts: ["KILLED"],
    metrics: { activeNodes: 3, appsCompleted: 1, appsKilled: 1 },
    job: { state: "SUCCEEDED", mapsCompleted: 1 },
    counters: { MAP_INPUT_RECORDS: 2, REDUCE_OUTPUT_RECORDS: 2, TOTAL_LAUNCHED_MAPS: 1, HDFS_BYTES_READ: 13 },
  });
});
