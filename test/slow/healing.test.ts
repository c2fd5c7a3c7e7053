/** One cluster with the settings that a user gets, and the commands that show what happens to it. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { openFileSystem } from "howdah";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { repository, succeeded, until } from "../support/commands";
import { flipByte, noise } from "../support/data";

const blockSize = 2 ** 20;
const content = noise(3 * blockSize + 1000);
const printed = async (...args) => (await succeeded(cluster.hdfs(...args))).stdout;
const dataNodeOf = ({ node }) => node.replace("worker", "datanode");
let cluster: TestCluster;
let fs;

beforeAll(async () => {
  cluster = await TestCluster.start("--workers", "4", "--racks", "2", "-D", `dfs.blocksize=${blockSize}`);
  fs = await openFileSystem({ confDir: cluster.confDir });
});
afterAll(() => {
  fs.close();
  return cluster.destroy();
});

describe("fsck", () => {
  test("shows files, blocks and where they are", async () => {
    await fs.writeFile("/sound/file", content);
    const { stdout } = await succeeded(cluster.howdah(["hadoop", "fsck", "-FILES", "/sound", "-Racks"]));
    expect(stdout).toContain(
      `/sound <dir>\n/sound/file ${content.length} bytes, replicated: replication=3, 4 block(s):  OK\n`,
    );
    expect(stdout).toMatch(/^3\. BP-\w+:blk_\d+_\d+ len=1000 Live_repl=3 {2}\[(\/rack-\d\/127.0.0.1:\d+(, |]$)){3}/m);
    expect(stdout).toContain(" Number of racks:\t\t2\n");
    expect(stdout).toMatch(/The filesystem under path '\/sound' is HEALTHY\n$/);
    expect(await printed("fsck", "/sound", "-files")).not.toContain("blk_");
    expect(await printed("fsck", "/sound", "-files", "-Blocks")).toMatch(/^3\. \S+ len=1000 Live_repl=3$/m);
    expect(await printed("fsck", "/sound", "-files", "-blocks", "-LOCATIONS")).toMatch(
      /^3\. \S+ len=1000 Live_repl=3 {2}\[(DatanodeInfoWithStorage\[127.0.0.1:\d+,worker-\d,DISK](, |]$)){3}/m,
    );
    expect(await printed("fsck", "/sound", "-List-CorruptFileBlocks")).toBe(
      "The filesystem under path '/sound' has 0 CORRUPT blocks\n",
    );
  });

  test("finds a corrupt file, saves what is left of it, and deletes it", async () => {
    await fs.writeFile("/ailing/sound", "sound");
    await fs.writeFile("/ailing/file", content, { replication: 1, mode: 0o600 });
    const [, { id }] = await fs.blockLocations("/ailing/file");
    flipByte((await cluster.replicasOf(id))[0].path, 1024);
    await expect(fs.readFile("/ailing/file")).rejects.toThrow("checksum error");

    expect(await cluster.hdfs("fsck", "/ailing", "-list-corruptfileblocks")).toMatchObject({
      code: 255,
      stdout: expect.stringContaining(`\nblk_${id}\t1\t/ailing/file\n`),
    });
    expect((await cluster.dfs("-setrep", "-w", "1", "/ailing/file")).stderr).toContain(`good replica of blk_${id}`);
    expect(await cluster.hdfs("fsck", "/ailing", "-move")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/\/ailing\/file: CORRUPT 1 blocks of total size 1048576 B.*is CORRUPT\n$/s),
    });
    const remains = await fs.list("/lost+found/ailing/file");
    expect(remains).toMatchObject(["0", "1"].map((name) => ({ name, mode: 0o600 })));
    expect((await fs.readFile(remains[0].path)).equals(content.subarray(0, blockSize + 1024))).toBe(true);
    expect((await fs.readFile(remains[1].path)).equals(content.subarray(2 * blockSize))).toBe(true);

    expect((await cluster.hdfs("fsck", "/ailing", "-move", "-delete")).stderr).toContain("is left as it is");
    expect(await cluster.hdfs("fsck", "/ailing", "-delete")).toMatchObject({
      code: 1,
      stderr: "Deleted /ailing/file\n",
    });
    expect(await printed("fsck", "/ailing")).toContain(" Total files:\t1\n");
  });

  test("does not delete a file whose damaged replicas add up to all of it", async () => {
    const block = content.subarray(0, 4096);
    await fs.writeFile("/patchy", block, { replication: 2 });
    const [{ id }] = await fs.blockLocations("/patchy");
    for (const [index, { path }] of (await cluster.replicasOf(id)).entries()) flipByte(path, 1024 * index);
    await until("both replicas are known to be damaged", async () => {
      expect(await fs.readFile("/patchy")).toEqual(block);
      return (await cluster.hdfs("FSCK", "/patchy")).stdout.includes("is CORRUPT");
    });
    expect((await cluster.hdfs("fsck", "/patchy", "-delete")).stderr).toContain("all of it can still be read");
    expect((await cluster.hdfs("fsck", "/patchy", "-move", "-delete")).stderr).toContain("Deleted /patchy");
    expect(await fs.readFile("/lost+found/patchy/0")).toEqual(block);
  });

  test.each([
    [["/absent"], "fsck: Path '/absent' does not exist\n"],
    [["/", "-fils"], "fsck: Illegal option -fils\nUsage"],
    [["-list-corruptfileblocks", "-delete"], "goes with no other option"],
  ])("refuses %j", async (args, message) => {
    expect(await cluster.hdfs("fsck", ...args)).toEqual({
      code: 255,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

test("safe mode refuses changes until it is left", async () => {
  expect(await printed("dfsadmin", "-safeMode", "ENTER")).toBe("Safe mode is ON\n");
  const waiting = printed("dfsadmin", "-safemode", "wait");
  await expect(fs.mkdir("/frozen")).rejects.toMatchObject({ kind: "readOnly" });
  expect(await cluster.hdfs("fsck", "/", "-delete")).toMatchObject({ code: 255, stdout: "" });
  expect((await cluster.control("status")).stdout).toContain("The NameNode is in safe mode: it was turned on by");
  expect(
    await cluster.howdah(["hdfs", "dfsadmin", "-safemode", "leave"], { env: { HADOOP_USER_NAME: "bob" } }),
  ).toEqual({
    code: 255,
    stdout: "",
    stderr: "dfsadmin: Access denied for user bob. Superuser privilege is required\n",
  });
  expect(await printed("dfsadmin", "-safemode", "leave")).toBe("Safe mode is OFF\n");
  expect(await waiting).toBe("Safe mode is OFF\n");
});

test("a writer that is killed after hflush leaves every flushed byte", async () => {
  const program = `
    import { buffer } from "node:stream/consumers";
    import { openFileSystem } from "howdah";
    const stream = (await openFileSystem()).createWriteStream("/orphan");
    stream.write(await buffer(process.stdin));
    await stream.hflush();
    stream.write("never flushed");
    process.kill(process.pid, "SIGKILL");`;
  const writer = spawn(process.execPath, ["--input-type=module", "--eval", program], {
    cwd: repository,
    env: { ...process.env, HADOOP_CONF_DIR: cluster.confDir },
    stdio: ["pipe", "inherit", "inherit"],
  });
  writer.stdin.end(content);
  expect(await once(writer, "exit")).toEqual([null, "SIGKILL"]);

  expect((await fs.readFile("/orphan")).equals(content)).toBe(true);
  expect(await printed("fsck", "/orphan", "-openforwrite")).toContain("OPENFORWRITE");
  await printed("dfsadmin", "-metasave", "work.txt");
  expect(readFileSync(join(cluster.scratch, "work.txt"), "utf8")).toContain("Open files: 1\n/orphan: ");
  await expect(fs.writeFile("/orphan", "more", { append: true })).rejects.toThrow("hdfs debug recoverLease");

  expect(await printed("debug", "recoverLease", "-path", "/orphan")).toBe("recoverLease SUCCEEDED on /orphan\n");
  await fs.writeFile("/orphan", "more", { append: true });
  expect((await fs.readFile("/orphan")).equals(Buffer.concat([content, Buffer.from("more")]))).toBe(true);
});

test("a damaged replica is replaced once its DataNode's scanner finds it", async () => {
  const bytes = content.subarray(0, 5000);
  await fs.writeFile("/rotting", bytes);
  const [{ id }] = await fs.blockLocations("/rotting");
  const [{ node, path }] = await cluster.replicasOf(id);
  flipByte(path, 4000);
  await succeeded(cluster.control("restart", node));
  await until("there are three replicas, all sound", async () => {
    const replicas = await cluster.replicasOf(id);
    return replicas.length === 3 && replicas.every(({ path }) => existsSync(path) && readFileSync(path).equals(bytes));
  });
});

test("a write outlives a DataNode that is killed for good, and the cluster makes up for it by itself", async () => {
  await fs.writeFile("/closed", Buffer.concat([content, content, content]));
  const stream = fs.createWriteStream("/open");
  onTestFinished(() => void stream.destroy());
  stream.write(content.subarray(0, 5000));
  await stream.hflush();
  const [, victim] = (await fs.blockLocations("/open"))[0].replicas;
  await succeeded(cluster.control("kill", dataNodeOf(victim)));
  await finished(stream.end(content.subarray(5000)));

  await until("no block is on the dead node, and each has three replicas", async () => {
    const blocks = [...(await fs.blockLocations("/closed")), ...(await fs.blockLocations("/open"))];
    return blocks.every(({ replicas }) => replicas.filter(({ node }) => node !== victim.node).length === 3);
  });
  await until("the copying has ended", async () =>
    RegExp(`${victim.node} .* is dead.*Copying has begun.*Copying has ended`, "s").test(
      (await cluster.control("status")).stdout,
    ),
  );
  const report = await printed("fsck", "/");
  for (const line of ["Number of data-nodes:\t3", "Under-replicated blocks:\t0 ", "Mis-replicated blocks:\t\t0 "])
    expect(report).toContain(line);
  expect(await printed("dfsadmin", "-report")).toMatch(
    RegExp(
      `Under replicated blocks: 0\n.*Live datanodes \\(3\\).*Dead datanodes \\(1\\):\n\nName: \\S+ \\(${victim.node}\\)`,
      "s",
    ),
  );
  expect((await cluster.howdah(["hadoop", "dfsadmin", "-report", "-live"])).stdout).not.toContain(victim.node);
  expect((await printed("dfsadmin", "-REPORT", "-Dead")).match(/^Hostname: .*/gm)).toEqual([
    `Hostname: ${victim.node}`,
  ]);
  expect((await fs.readFile("/open")).equals(content)).toBe(true);
});

test("when that DataNode comes back, surplus and outdated replicas are removed", async () => {
  await succeeded(cluster.control("start"));
  const ids = [...(await fs.blockLocations("/closed")), ...(await fs.blockLocations("/open"))].map(({ id }) => id);
  await until("each is on three disks", async () => (await cluster.replicasOf(...ids)).length === 3 * ids.length);
  expect(await printed("fsck", "/")).toMatch(
    /data-nodes:\t4\n.*Under-replicated blocks:\t0 .*Mis-replicated blocks:\t\t0 /s,
  );
  expect((await fs.readFile("/open")).equals(content)).toBe(true);
});
