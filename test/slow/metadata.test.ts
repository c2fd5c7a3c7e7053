/** What the NameNode keeps on disk, damaged and lost in turn. Each case leaves the cluster working for the next. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { openFileSystem } from "howdah";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { settingOptions, TestCluster } from "../support/cluster";
import { howdahScript, succeeded, until } from "../support/commands";
import { flipByte } from "../support/data";

let cluster: TestCluster;
let fs;
let nameDirectories: string[];

const printed = async (...args) => (await succeeded(cluster.hdfs(...args))).stdout;
const filesIn = (directory, pattern) =>
  readdirSync(directory)
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(directory, name));
const images = (directory) => filesIn(join(directory, "current"), /^fsimage_\d+$/);
const txIdOf = (image) => Number(/\d+$/.exec(image));
const editLog = (directory) => filesIn(join(directory, "current/edits/level"), /\.log$/).at(-1);
const flipMiddle = (path) => flipByte(path, statSync(path).size >> 1);
const namesIn = async (directory) => (await fs.list(directory)).map(({ name }) => name).join("");
const clusterIdIn = (directory) => JSON.parse(readFileSync(join(directory, "current/VERSION"), "utf8")).clusterId;
const killNameNode = () => succeeded(cluster.control("kill", "namenode"));
const startNameNode = () => cluster.control("restart", "namenode");

async function makeDirectories(parent, names) {
  for (const name of names) await fs.mkdir(`${parent}/${name}`);
}

beforeAll(async () => {
  const options = settingOptions({
    "dfs.namenode.name.dir": "${hadoop.tmp.dir}/one,${hadoop.tmp.dir}/two",
    "dfs.namenode.checkpoint.period": "200ms",
  });
  cluster = await TestCluster.start("--workers", "1", ...options);
  // Otherwise its checkpoints would purge the files that are about to be damaged.
  await succeeded(cluster.control("kill", "secondarynamenode"));
  nameDirectories = (await cluster.daemon("namenode")).dataDirs;
  fs = await openFileSystem({ confDir: cluster.confDir });
  await fs.writeFile("/precious", "data");
});
afterAll(() => {
  fs.close();
  return cluster.destroy();
});

test("a second process on the name directories is refused", async () => {
  for (const args of [[], ["-format", "-force"]]) {
    expect(await cluster.hdfs("namenode", ...args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`^namenode: ${nameDirectories[0]} is locked by another process.*\n$`),
    });
  }
});

test("a torn end of the edit log costs nothing", async () => {
  await makeDirectories("/torn", "abcdef");
  await killNameNode();
  for (const directory of nameDirectories)
    appendFileSync(editLog(directory), readFileSync(editLog(directory)).subarray(0, 20));
  await succeeded(startNameNode());
  expect(await namesIn("/torn")).toBe("abcdef");
});

test("an edit log that is damaged in the middle is made anew from the other directory", async () => {
  await makeDirectories("/flipped", "abcdef");
  await killNameNode();
  flipMiddle(editLog(nameDirectories[0]));
  await succeeded(startNameNode());
  expect(await namesIn("/flipped")).toBe("abcdef");
});

test("old images are purged, and the older one stands in for a damaged newest", async () => {
  for (const name of "abc") {
    await fs.mkdir(`/saved/${name}`);
    expect(await printed("dfsadmin", "-saveNamespace")).toBe("Save namespace successful\n");
  }
  expect(nameDirectories.map((directory) => images(directory).length)).toEqual([2, 2]);
  await printed("dfsadmin", "-fetchImage", ".");
  const [fetched] = filesIn(cluster.scratch, /^fsimage_/);
  expect(readFileSync(fetched).equals(readFileSync(images(nameDirectories[0]).at(-1)))).toBe(true);
  expect((await cluster.hdfs("dfsadmin", "-fetchImage", fetched)).stderr).toContain("Is not a directory");
  expect(await printed("dfsadmin", "-rollEdits")).toMatch(
    /^Successfully rolled edit logs.\nNew segment starts at txid \d+\n$/,
  );
  await fs.mkdir("/saved/d");

  await killNameNode();
  for (const directory of nameDirectories) flipMiddle(images(directory).at(-1));
  await succeeded(startNameNode());
  expect(await namesIn("/saved")).toBe("abcd");
});

test("hdfs secondarynamenode takes a checkpoint early, after enough transactions", async () => {
  const checkpoints = join(cluster.scratch, "by-count");
  const options = settingOptions({
    "dfs.namenode.checkpoint.dir": checkpoints,
    "dfs.namenode.checkpoint.period": "1h",
    "dfs.namenode.checkpoint.txns": 5,
    "dfs.namenode.checkpoint.check.period": "100ms",
  });
  const secondary = spawn(process.execPath, [howdahScript, "hdfs", "secondarynamenode", ...options], {
    env: { ...process.env, HADOOP_CONF_DIR: cluster.confDir },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(secondary, "exit");
  onTestFinished(() => secondary.kill("SIGKILL") && ended);
  const newest = () => existsSync(join(checkpoints, "current")) && images(checkpoints).at(-1);
  await makeDirectories("/counted", "abcde");
  await until("it has a checkpoint", newest);
  const first = newest();
  await makeDirectories("/counted", "fghijklmno");
  await until("it has another", () => newest() > first);
  expect(txIdOf(newest()) - txIdOf(first)).toBeGreaterThanOrEqual(5);
});

test("with every edit log damaged the NameNode halts, and the checkpoint brings it back", async () => {
  await succeeded(cluster.control("restart", "secondarynamenode"));
  await fs.mkdir("/checkpointed");
  const nextTxId = Number(/\d+/.exec(await printed("dfsadmin", "-rollEdits")));
  const [checkpoints] = (await cluster.daemon("secondarynamenode")).dataDirs;
  await until("the checkpoint has it", () =>
    images(checkpoints)
      .map(txIdOf)
      .includes(nextTxId - 1),
  );
  await succeeded(cluster.control("kill", "secondarynamenode"));
  await fs.writeFile("/later", "too late");
  const [{ id }] = await fs.blockLocations("/later");

  await killNameNode();
  for (const directory of nameDirectories) flipMiddle(editLog(directory));
  expect((await startNameNode()).stderr).toMatch(
    /is damaged: transactions \d+ to \d+ .* hdfs namenode -importCheckpoint\n$/,
  );
  for (const directory of nameDirectories) rmSync(directory, { recursive: true });
  expect(await printed("namenode", "-importCheckpoint")).toContain(`checkpoint at transaction ${nextTxId - 1}`);

  // The later file's replica stays until someone gives it up.
  await succeeded(startNameNode());
  await until("the DataNode has reported", async () =>
    (await cluster.hdfs("dfsadmin", "-safemode", "get")).stderr.includes("forceExit"),
  );
  expect((await cluster.control("start")).stderr).toMatch(/^howdah: .*runs, but is not writable.*forceExit/);
  expect((await cluster.hdfs("dfsadmin", "-safemode", "leave")).code).toBe(255);
  expect(await cluster.replicasOf(id)).toHaveLength(1);
  expect(await printed("dfsadmin", "-safemode", "forceExit")).toBe("Safe mode is OFF\n");
  await until("it is gone", async () => (await cluster.replicasOf(id)).length === 0);

  await fs.writeFile("/afterwards", "new");
  expect(await cluster.cat("/{afterwards,precious}")).toBe("newdata");
  expect(await Promise.all(["/checkpointed", "/later"].map(fs.stat))).toEqual([expect.anything(), undefined]);
});

test("-format asks first, and DataNodes stop under the new file system with their data intact", async () => {
  const [{ id }] = await fs.blockLocations("/precious");
  const oldId = clusterIdIn(nameDirectories[0]);
  const format = (input, ...options) => cluster.howdah(["hdfs", "namenode", "-format", ...options], { input });
  await killNameNode();
  expect(await format("n\n")).toMatchObject({ code: 1, stderr: expect.stringContaining("(Y or N)") });
  expect(await format("y\n", "-nonInteractive")).toMatchObject({ code: 1, stdout: "" });
  expect(clusterIdIn(nameDirectories[0])).toBe(oldId);

  await succeeded(format("what?\nY\n", "-clusterId", "mistake"));
  await succeeded(startNameNode());
  await until("the DataNode has stopped", async () => !(await cluster.daemon("datanode-1")).running);
  expect((await cluster.control("logs", "datanode-1")).stdout).toMatch(
    RegExp(`ERROR .*cluster ${oldId}, but .* cluster mistake`),
  );
  expect(await cluster.replicasOf(id)).toHaveLength(1);

  await succeeded(cluster.control("stop"));
  await printed("namenode", "-importCheckpoint", "-force");
  expect(clusterIdIn(nameDirectories[0])).toBe(oldId);
  await succeeded(startNameNode());
  await succeeded(cluster.control("restart", "datanode-1"));
  expect(await cluster.cat("/precious")).toBe("data");
});
