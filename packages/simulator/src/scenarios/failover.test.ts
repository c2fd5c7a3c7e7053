import { connect } from "@howdah/rpc";
import { Master } from "@howdah/rpc/generated/master";
import { expect, test } from "vitest";
import { Machine } from "../machine";
import { haShape, haStage } from "./ha-stage";
import { atEveryStep, bytesOf, isCall, pathOf, stage } from "./stage";

const isToLaptop = ({ target }) => target === "laptop";

async function append(hdfs, path, bytes) {
  const writer = await hdfs.append(path);
  await writer.write(bytes);
  await writer.close();
}

test.each(["kill", "pause"])("after a %s of the active one, a write waits no longer than the lease", async (fault) => {
  for (const seed of [1, 2, 3]) {
    const { simulation, run, hdfs, first } = await haStage({ seed });
    await run(hdfs.makeDirectories("/before"));
    const faultMs = simulation.scheduler.nowMs;
    first[fault]();
    await run(hdfs.writeFile("/after", bytesOf(100)));
    expect(simulation.scheduler.nowMs - faultMs).toBeLessThan(3300);
  }
});

test("F9: at one txid, the active one, the standby and a fresh start save the same image", async () => {
  const { simulation, run, hdfs, first, second, clientOf } = await haStage();
  await run(hdfs.writeFile("/a/file", bytesOf(5000)));
  await run(append(hdfs, "/a/file", bytesOf(10)));
  await run(Promise.allSettled([hdfs.rename("/a", "/a/b"), hdfs.delete("/a"), hdfs.rename("/a/file", "/moved")]));
  await run(hdfs.truncate("/moved", 3000));
  await run(hdfs.create("/open"));
  const imageOf = async (nameNode) => {
    await simulation.advance(3000);
    await run(clientOf(nameNode).admin.saveImage({}));
    const path = pathOf(nameNode.disk, /fsimage_\d+$/);
    const image = [
      path,
      nameNode.disk
        .files(/fsimage/)
        .get(path)
        .toString("base64"),
    ];
    if (nameNode === second) nameNode.disk.remove(path);
    return image;
  };
  const tailed = await imageOf(second);
  await run(second.start());
  expect(await imageOf(second)).toEqual(tailed);
  expect(await imageOf(first)).toEqual(tailed);
});

test("F10: a read that has waited for a paused NameNode does not get the old name", async () => {
  const { run, hdfs, first, clientOf } = await haStage();
  const pinned = clientOf(first);
  await run(pinned.makeDirectories("/old"));
  const resume = first.pause();
  await run(hdfs.rename("/old", "/new"));
  const reading = pinned.status("/old");
  resume();
  await expect(run(reading)).rejects.toMatchObject({ kind: "standby" });
});

test("F10: nor does one that is cut off, and has heard of no successor, answer", async () => {
  const { run, hdfs, first, journalNodes, clientOf, cut } = await haStage();
  await run(hdfs.makeDirectories("/old"));
  cut([first], journalNodes);
  await run(hdfs.rename("/old", "/new"));
  await expect(run(clientOf(first).status("/old"))).rejects.toMatchObject({ kind: "standby" });
});

test.each([false, true])(
  "F11: a deposed NameNode's order deletes nothing (DataNodes restarted: %s)",
  async (restarts) => {
    const { simulation, run, hdfs, first, dataNodes, cut, logged, replicas } = await haStage();
    await run(hdfs.writeFile("/file", bytesOf(100)));
    await run(hdfs.setAttributes("/file", { replication: 2 }));
    await simulation.until(() => logged(/Removing a surplus replica/).length > 0);
    const heal = cut([first]);
    await run(hdfs.setAttributes("/file", { replication: 3 }));
    await simulation.advance(2000);
    if (restarts) await run(Promise.all(dataNodes.map((node) => node.start())));
    heal();
    await simulation.advance(5000);
    expect(logged(/Ignored the orders/).length > 0).toBe(!restarts);
    expect([replicas().length, logged(/Copying/)]).toEqual([3, []]);
  },
);

test.each([1, 2, 3])("F12: deletions that are under way at a failover take no last replica (seed %i)", async (seed) => {
  const { simulation, run, hdfs, dataNodes, logged, replicas, failOver } = await haStage({ seed });
  const content = bytesOf(30 * 2048);
  await run(hdfs.writeFile("/file", content));
  await run(hdfs.setAttributes("/file", { replication: 1 }));
  await simulation.until(() => logged(/Removing a surplus replica/).length > 30);
  await simulation.advance(10);
  for (const node of dataNodes) node.disk.slowdown = 1000;
  await failOver();
  await simulation.advance(5000);
  for (const node of dataNodes) node.disk.slowdown = 1;
  await simulation.advance(10_000);
  expect(replicas()).toHaveLength(30);
  expect(await run(hdfs.readFile("/file"))).toEqual(content);
});

test.each([
  ["F13: its edits", "journalNodes"],
  ["F14: its reports", "dataNodes"],
])("%s may come late, and the standby still knows every replica", async (_, sources) => {
  const cluster = await haStage();
  const { simulation, run, hdfs, second, cut, clientOf, logged, failOver, holders } = cluster;
  await run(hdfs.writeFile("/file", bytesOf(3000)));
  const heal = cut([second], cluster[sources]);
  for (let appends = 0; appends < 3; appends++) await run(append(hdfs, "/file", bytesOf(700)));
  await simulation.advance(1500);
  heal();
  await simulation.advance(2000);
  const { blocks } = await run(clientOf(second).admin.inspectFile({ path: "/file" }));
  expect(blocks.map(({ live, damaged }) => [live.length, damaged.length])).toEqual(Array(3).fill([3, 0]));

  await failOver();
  await simulation.advance(3000);
  expect(await holders("/file")).toHaveLength(3);
  expect((await run(hdfs.admin.getReport({}))).safeMode).toBeUndefined();
  expect(logged(/is damaged|Copying|Removing/)).toEqual([]);
});

const mutations = {
  create: async (hdfs) => void (await hdfs.create("/file", { overwrite: true })),
  append: async (hdfs) => void (await hdfs.append("/file")),
  rename: (hdfs) => hdfs.rename("/file", "/moved"),
  delete: async (hdfs) => expect(await hdfs.delete("/file")).toBe(true),
  chmod: (hdfs) => hdfs.setAttributes("/file", { mode: 0o600 }),
};

test.each(Object.keys(mutations))("F15: a %s that is repeated to the successor runs once", async (name) => {
  const { simulation, run, hdfs, client, laptop, first, cut } = await haStage();
  await run(hdfs.writeFile("/file", bytesOf(10)));
  let heal;
  const trap = first.at(isToLaptop, () => {
    heal = cut([laptop]);
    first.kill();
  });
  const calling = mutations[name](hdfs);
  await simulation.until(() => trap.hasSprung);
  const other = client();
  await run(other.writeFile("/file", bytesOf(20), { overwrite: true }));
  heal();
  await run(calling);
  expect(await run(other.status("/file"))).toMatchObject({ length: 20, isOpen: false, mode: 0o644 });
});

test("F16, F18: a writer carries on through a failover in place of any answer", async () => {
  const failovers = await atEveryStep(async (skipped) => {
    const { run, hdfs, first } = await haStage();
    const trap = first.at(isToLaptop, () => first.kill(), skipped);
    await run(hdfs.writeFile("/file", bytesOf(5000)));
    trap.cancel();
    expect((await run(hdfs.blockLocations("/file"))).map(({ block }) => block.length)).toEqual([2048, 2048, 904]);
    expect(await run(hdfs.readFile("/file"))).toEqual(bytesOf(5000));
    return trap;
  });
  expect(failovers).toBeGreaterThan(4);
});

test("F17: a standby counts the blocks as it tails, and waits for them after it takes over", async () => {
  const { simulation, run, hdfs, first, second, dataNodes, cut, clientOf, logged, awaitActive } = await haStage();
  for (const path of ["/kept", "/gone"]) await run(hdfs.writeFile(path, bytesOf(3000)));
  const heal = cut([second], dataNodes);
  await run(second.start());
  const safeMode = async () => {
    await simulation.advance(2000);
    return (await run(clientOf(second).admin.getReport({}))).safeMode;
  };
  expect(await safeMode()).toContain("reported 0 of 4 blocks");
  await run(hdfs.delete("/gone"));
  expect(await safeMode()).toContain("reported 0 of 2 blocks");

  first.kill();
  await awaitActive(second);
  await expect(run(clientOf(second).makeDirectories("/early"))).rejects.toMatchObject({ kind: "safeMode" });
  heal();
  await run(hdfs.makeDirectories("/late"));
  expect(logged(/Copying/)).toEqual([]);
});

test("F32: the standby takes the checkpoints, and no edit that an absent one needs is purged", async () => {
  const values = { "dfs.namenode.checkpoint.txns": 5, "dfs.namenode.checkpoint.check.period": "1s" };
  const { simulation, run, hdfs, first, second, journalNodes, logged, names, batchesOn, awaitActive } = await haStage({
    values,
  });
  const work = async (prefix) => {
    for (let index = 0; index < 20; index++)
      await run(hdfs.makeDirectories(`/${prefix}${index}`).then(() => simulation.sleep(500)));
  };
  await work("a");
  expect(new Set(logged(/Took a checkpoint/).map((line) => line.split(/:? /)[1]))).toEqual(new Set([second.name]));
  expect(batchesOn(journalNodes[0]).length).toBeLessThan(20);

  second.kill();
  await work("b");
  expect(logged(RegExp(`${first.name}: Took a checkpoint`))).not.toEqual([]);
  first.kill();
  await run(second.start());
  await awaitActive(second);
  expect(await names()).toHaveLength(40);
});

test("F32: a standby whose image the journal no longer reaches fetches another", async () => {
  const values = { "dfs.namenode.checkpoint.txns": 1, "dfs.namenode.checkpoint.check.period": "1s" };
  const { simulation, run, hdfs, second, logged, names, failOver } = await haStage({ values });
  const [[oldPath, oldImage]] = second.disk.files(/fsimage_\d+$/);
  for (let index = 0; index < 5; index++)
    await run(hdfs.makeDirectories(`/${index}`).then(() => simulation.sleep(3000)));
  second.kill();
  for (const path of second.disk.files(/fsimage/).keys()) second.disk.remove(path);
  second.disk.put(oldPath, oldImage);
  await run(second.start());
  await simulation.advance(2000);
  expect(logged(/no longer reaches back/)).toHaveLength(1);
  await failOver();
  expect(await names()).toHaveLength(5);
});

test("F33: a NameNode that has lost its disk joins the other, and never formats the journal", async () => {
  const { simulation, run, hdfs, nameNodes, names, awaitActive } = await haStage();
  await run(hdfs.makeDirectories("/kept"));
  for (const nameNode of nameNodes) nameNode.kill();
  nameNodes[0].disk.remove("/data");
  const joining = nameNodes[0].start();
  await simulation.advance(10_000);
  await run(Promise.all([joining, nameNodes[1].start()]));
  nameNodes[1].kill();
  await awaitActive(nameNodes[0]);
  expect(await names()).toEqual(["kept"]);
});

test("F36: when every process sleeps and wakes, nobody is deposed or given up", async () => {
  const { simulation, run, hdfs, first, nameNodes, journalNodes, dataNodes, logged } = await haStage();
  const writer = await run(hdfs.create("/open"));
  const resumes = [...nameNodes, ...journalNodes, ...dataNodes].map((machine) => machine.pause());
  await simulation.advance(600_000);
  for (const resume of resumes) resume();
  await run(writer.write(bytesOf(100)).then(() => writer.close()));
  expect(first.isActive).toBe(true);
  expect(logged(/is no longer active|is dead|has expired/)).toEqual([]);
});

test("F37: a DataNode whose first words to the standby were lost is known there after a failover", async () => {
  const { simulation, run, hdfs, second, dataNodes, holders, failOver } = await haStage();
  await run(hdfs.writeFile("/file", bytesOf(100)));
  const traps = ["Identify", "Register", "ReportReplicas"].map((method, index) =>
    dataNodes[index].at((step) => step.target === second.name && isCall(method)(step), "drop"),
  );
  await run(second.start());
  await simulation.advance(3000);
  expect(traps.map(({ hasSprung }) => hasSprung)).toEqual([true, true, true]);
  await failOver();
  expect(await holders("/file")).toHaveLength(3);
});

test("blocks that were missing already do not keep a deposed NameNode in safe mode", async () => {
  const { simulation, run, hdfs, first, second, cut, holders, awaitActive } = await haStage();
  await run(hdfs.writeFile("/single", bytesOf(10), { replication: 1 }));
  (await holders("/single"))[0].kill();
  const heal = cut([first]);
  await awaitActive(second);
  heal();
  await simulation.advance(10_000);
  second.kill();
  await run(hdfs.makeDirectories("/writable"));
  expect(first.isActive).toBe(true);
});

test("DataNodes that have much to delete do not hold up writes after a failover", async () => {
  const { simulation, run, hdfs, first, dataNodes, replicas } = await haStage();
  await run(hdfs.writeFile("/large", bytesOf(100 * 2048)));
  for (const node of dataNodes) node.disk.slowdown = 50;
  await run(hdfs.delete("/large"));
  await simulation.advance(50);
  first.kill();
  await run(hdfs.writeFile("/after", bytesOf(10)));
  expect(replicas().length).toBeGreaterThan(30);
});

test("an active NameNode that has lost its JournalNodes can still save all that it acknowledged", async () => {
  const { simulation, run, hdfs, first, journalNodes, clientOf } = await haStage();
  await run(hdfs.makeDirectories("/last"));
  const { lastTxId } = await run(hdfs.admin.getStorage({}));
  for (const node of journalNodes) node.kill();
  await simulation.advance(5000);
  expect(await run(clientOf(first).admin.saveImage({}))).toMatchObject({ imageTxId: lastTxId });
});

test("the active NameNode takes the checkpoint that its standby cannot", async () => {
  const values = { "dfs.namenode.checkpoint.txns": 5, "dfs.namenode.checkpoint.check.period": "1s" };
  const { simulation, run, hdfs, first, second, logged } = await haStage({ values });
  second.disk.freeBytes = 0;
  for (let index = 0; index < 10; index++) await run(hdfs.makeDirectories(`/${index}`));
  await simulation.advance(2000);
  expect(logged(RegExp(`${first.name}: Took a checkpoint`))).toHaveLength(1);
});

test("a standby that has had no active one to follow is not unhealthy for that", async () => {
  const { simulation, run, journalNodes, nameNodes } = await stage({
    ha: haShape,
    values: { "dfs.ha.automatic-failover.enabled": false },
  });
  await simulation.advance(60_000);
  const peer = { role: "NameNode", address: { host: nameNodes[0].name, port: 8020 } };
  const master = connect(new Machine("operator", simulation).boot(), Master, peer, {
    user: "hdfs",
    timeoutMs: 5000,
    patienceMs: 0,
  });
  expect(await run(master.getState({}))).toEqual({ isActive: false, problem: undefined });
  for (const node of journalNodes) node.kill();
  await simulation.advance(2000);
  expect((await run(master.getState({}))).problem).toContain("it needs 2 of the 3 JournalNodes");
});

test("an administrator's safe mode outlasts a change of roles", async () => {
  const { run, hdfs, nameNodes, clientOf, first, cut, second, awaitActive, simulation } = await haStage();
  for (const nameNode of nameNodes) await run(clientOf(nameNode).admin.setSafeMode({ action: "ENTER" }));
  const heal = cut([first]);
  await awaitActive(second);
  heal();
  await simulation.advance(2000);
  second.kill();
  await expect(run(hdfs.makeDirectories("/no"))).rejects.toMatchObject({ kind: "readOnly" });
});
