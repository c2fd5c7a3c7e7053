import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { processStartMark } from "@howdah/platform/node";
import { openFileSystem } from "howdah";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { howdahScript, run, succeeded, until } from "../support/commands";

let cluster: TestCluster;
const start = (...options) => cluster.control("start", "--workers", "1", "--random-ports", ...options);
const running = async () => (await cluster.status()).daemons.filter(({ running }) => running).map(({ name }) => name);
const oneLine = (pattern) => ({
  code: 1,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^howdah: .*${pattern}.*\n$`)),
});

beforeEach(() => {
  cluster = new TestCluster();
});
afterEach(() => cluster.destroy());

test("start, status, restart, stop and destroy", async () => {
  await succeeded(start());
  expect(await cluster.status()).toEqual({
    hdfsUri: expect.stringMatching(/^hdfs:\/\/127\.0\.0\.1:\d+$/),
    webHdfsUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    yarnUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    historyUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    consoleUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    daemons: [
      "namenode",
      "secondarynamenode",
      "resourcemanager",
      "historyserver",
      "gateway",
      "datanode-1",
      "nodemanager-1",
    ].map((name) => ({
      name,
      role: name.replace("-1", ""),
      pid: expect.any(Number),
      running: true,
      dataDirs: expect.any(Array),
      webUrl: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
      ...(["namenode", "resourcemanager"].includes(name) ? { haState: "active" } : {}),
    })),
  });
  for (const master of ["namenode", "resourcemanager"]) await succeeded(cluster.control("restart", master));
  await succeeded(cluster.shell("echo again | hdfs dfs -put - /in; howdah job wordcount /in /out"));
  expect((await cluster.control("logs", "datanode-1")).stdout).toMatch(/INFO +datanode-1: Joined the NameNode/);

  await succeeded(cluster.control("pause", "datanode-1"));
  await until("it shows as paused", async () => /datanode-1 +paused/.test((await cluster.control("status")).stdout));
  writeFileSync(join(cluster.confDir, "hadoop-env.sh"), "export HADOOP_PID_DIR=elsewhere");
  const pids = (await cluster.status()).daemons.map(({ pid }) => pid);
  await succeeded(cluster.shell("howdah cluster stop"));
  expect(pids.filter(processStartMark)).toEqual([]);
  await succeeded(cluster.control("destroy"));
  expect(existsSync(cluster.directory)).toBe(false);
});

test.each([
  ["dfs.replication=many", 'dfs.replication is "many" in -D.*from 1 to 512'],
  ["dfs.blocksize=512k", "below dfs.namenode.fs-limits.min-block-size"],
  ["dfs.datanode.data.dir=/one/disk", "would share the directory /one/disk"],
])("%s gets one line, and starts nothing", async (setting, message) => {
  expect(await start("--workers", "2", "-D", setting)).toEqual(oneLine(message));
  expect(existsSync(cluster.directory)).toBe(false);
});

test("a taken port gets one line, and leaves no process", async () => {
  const squatter = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => squatter.close());
  await once(squatter, "listening");
  const address = `127.0.0.1:${squatter.address().port}`;
  for (const setting of [`fs.defaultFS=hdfs://${address}`, `dfs.datanode.address=${address}`]) {
    expect(await start("-D", setting)).toEqual(oneLine(`${address}: another process is using that port`));
  }
  expect(existsSync(cluster.directory)).toBe(false);
  expect((await run(["ps", "-A", "-ww", "-o", "args="])).stdout).not.toContain(cluster.directory);
});

test("a locked directory gets one line", async () => {
  await succeeded(start());
  const [directory] = (await cluster.status()).daemons.find(({ name }) => name === "datanode-1").dataDirs;
  expect(await cluster.howdah(["daemon", "datanode", "-D", `dfs.datanode.data.dir=${directory}`])).toEqual(
    oneLine(`${directory} is locked by another process`),
  );
});

test("a stale pid file never gets another process killed", async () => {
  await succeeded(start());
  await succeeded(cluster.control("stop"));
  const pidFile = join(cluster.directory, "run/namenode.pid");
  writeFileSync(pidFile, readFileSync(pidFile, "utf8").replace(/^\d+/, process.pid));
  await succeeded(cluster.control("stop"));
  await succeeded(start());
  expect(await running()).toContain("namenode");
});

test("daemons start in any order", async () => {
  await succeeded(start());
  await succeeded(cluster.control("stop"));
  const env = { ...process.env, HADOOP_CONF_DIR: cluster.confDir };
  for (const role of ["nodemanager", "datanode", "resourcemanager", "namenode"]) {
    const options = [
      "-D",
      `hadoop.tmp.dir=${cluster.scratch}/alone`,
      ...(role === "namenode" ? ["--format-if-empty"] : []),
    ];
    const daemon = spawn(process.execPath, [howdahScript, "daemon", role, ...options], { env });
    onTestFinished(() => void daemon.kill("SIGKILL"));
    await once(daemon.stdout, "data");
  }
  for (const role of ["namenode", "nodemanager"]) {
    await until(`the ${role} is ready`, async () => (await cluster.howdah(["ready", role])).code === 0);
  }
  await succeeded(cluster.shell("echo up | hdfs dfs -put - /in; howdah job wordcount /in /out"));
  expect(await cluster.cat("/out/part-*")).toBe("up\t1\n");
});

test("with no DataNode that works, a put names each one and leaves no file", async () => {
  await succeeded(start());
  await succeeded(cluster.control("kill", "datanode-1"));
  const { stderr } = await cluster.shell("echo lost | hdfs dfs -put - /tmp/file");
  expect(stderr).toMatch(/^put: No DataNode can store .*: worker-1 at 127.0.0.1:\d+: .*\.\n$/);
  expect((await cluster.dfs("-ls", "/tmp")).stdout).toBe("");
});

test("a format in /tmp warns that a reboot may empty it", async () => {
  const [usual, lasting] = [mkdtempSync("/tmp/hadoop-"), mkdtempSync("/var/tmp/hadoop-")];
  for (const path of [usual, lasting]) onTestFinished(() => rmSync(path, { recursive: true }));
  const formatIn = (place, setting = "hadoop.tmp.dir") =>
    succeeded(
      cluster.howdah(["hdfs", "namenode", "-D", `${setting}=${place}`, "-format"], {
        env: { HADOOP_CONF_DIR: cluster.scratch },
      }),
    );
  expect((await formatIn(usual)).stderr).toMatch(/Many systems empty \/tmp as they boot.* set hadoop.tmp.dir /);
  expect((await formatIn(`${usual}/own`, "dfs.namenode.name.dir")).stderr).toContain("set dfs.namenode.name.dir ");
  expect((await formatIn(lasting)).stderr).toBe("");
});

test("a NameNode that lost its directory never costs a block", async () => {
  await succeeded(start());
  const fs = await openFileSystem({ confDir: cluster.confDir });
  await fs.writeFile("/precious", "data");
  const [{ id }] = await fs.blockLocations("/precious");
  fs.close();
  await succeeded(cluster.control("stop"));
  rmSync(join(cluster.directory, "data/namenode"), { recursive: true });
  expect(await start()).toEqual(oneLine("holds no file system. If one was lost: hdfs namenode -importCheckpoint"));
  await succeeded(cluster.hdfs("namenode", "-format"));
  expect(await start()).toEqual(
    oneLine("holds blocks of cluster CID-\\w+, but .* has cluster CID-\\w+. Nothing was deleted"),
  );
  expect(await cluster.replicasOf(id)).toHaveLength(1);
  expect(await running()).toEqual([]);
});

test("hadoop-env.sh is honoured, and what only suits a JVM is reported", async () => {
  await succeeded(start());
  await succeeded(cluster.control("stop"));
  const lines = [
    "JAVA_HOME=/opt/no-java",
    "HADOOP_HEAPSIZE=1g",
    "HADOOP_USER_NAME=scripted",
    `HADOOP_LOG_DIR=${cluster.scratch}/logs`,
  ];
  writeFileSync(join(cluster.confDir, "hadoop-env.sh"), `\uFEFF${lines.map((line) => `export ${line}\r\n`).join("")}`);
  expect((await succeeded(start())).stderr).toBe("Warning: JAVA_HOME only suits a JVM and has no effect.\n");
  expect(existsSync(join(cluster.scratch, "logs/namenode.log"))).toBe(true);
  const [{ pid }] = (await cluster.status()).daemons;
  expect((await run(["ps", "-ww", "-o", "args=", "-p", String(pid)])).stdout).toContain("--max-old-space-size=1024");
  expect((await cluster.shell("hdfs dfs -ls; hdfs dfs -ls -C /user")).stdout).toBe("/user/scripted\n");
});

test("a mistyped -D name is warned of once, and is not saved", async () => {
  const { stderr } = await succeeded(start("-D", "dfs.replicaton=1", "-D", "team.colour=green"));
  expect(stderr).toContain("dfs.replicaton (in -D) is not a setting, and is not saved. Did you mean dfs.replication?");
  expect((await succeeded(cluster.control("start"))).stderr).toBe("");
  expect(readFileSync(join(cluster.confDir, "core-site.xml"), "utf8")).toContain("team.colour");
});

test("a daemon outlives a starter that leaves just as it reports", async () => {
  await succeeded(start());
  const brokenChannel = `
    process.connected = true;
    process.send = ({ stage }, done = (error) => process.emit("error", error)) =>
      process.nextTick(() => (done(new Error("write EPIPE")), console.log("told of " + stage)));`;
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(brokenChannel)}`];
  const own = ["-D", `dfs.datanode.data.dir=${join(cluster.scratch, "extra")}`];
  const daemon = spawn(process.execPath, [...preload, howdahScript, "daemon", "datanode", ...own], {
    env: { ...process.env, HADOOP_CONF_DIR: cluster.confDir },
  });
  const exited = once(daemon, "exit");
  daemon.stdout.on("data", (text) => String(text).includes("told of ready") && daemon.kill());
  expect(await exited).toEqual([0, null]);
});
