import { SeededRandom } from "@howdah/platform/seeded-random";
import { expect, test } from "vitest";
import { isOnDisk } from "../life";
import { atEveryStep, bytesOf, pathOf, stage } from "./stage";

const content = bytesOf(5000);
const image = /fsimage_\d+$/;

const namesIn = async ({ hdfs, run }, path) => (await run(hdfs.list(path))).map(({ name }) => name);

test.each([1, 2, 3])("seed %i: a replay of random calls, failed ones too, gives the same image", async (seed) => {
  const { simulation, hdfs, run, nameNode, laptop } = await stage({ racks: ["/a", "/a"], seed });
  const random = new SeededRandom(String(seed));
  const path = () => `/${Array.from({ length: 1 + random.below(3) }, () => random.pick(["a", "b"])).join("/")}`;
  const calls = [
    () => hdfs.makeDirectories(path()),
    () => hdfs.writeFile(path(), content.subarray(0, random.below(3000)), { overwrite: true }),
    () => hdfs.create(path()),
    () => hdfs.append(path()).then((writer) => writer.write(content).then(() => writer.flush({ needsSync: true }))),
    () => hdfs.truncate(path(), random.below(2500)),
    () => hdfs.recoverLease(path()),
    () => hdfs.rename(path(), path(), { overwrite: random.chance(0.5) }),
    () => hdfs.delete(path(), { recursive: random.chance(0.3) }),
    () => hdfs.setAttributes(path(), { owner: random.pick(["x", "y"]), replication: random.below(3) }),
  ];
  const outcomes = [];
  for (let count = 0; count < 200; count++) outcomes.push(...(await run(Promise.allSettled([random.pick(calls)()]))));
  expect(outcomes.filter(({ status }) => status === "fulfilled").length).toBeGreaterThan(40);
  expect(outcomes.filter(({ status }) => status === "rejected").length).toBeGreaterThan(40);
  await simulation.advance(3000);
  await run(hdfs.admin.saveImage({}));
  laptop.kill();

  const newest = pathOf(nameNode.disk, image);
  const live = Buffer.from(nameNode.disk.files(image).get(newest));
  nameNode.disk.remove(newest);
  await run(nameNode.start());
  expect(nameNode.disk.files(image).get(newest)).toEqual(live);
});

test("names stay exact and in Hadoop's order of signed bytes, and a length that no number holds is refused", async () => {
  const world = await stage({ racks: [] });
  const { hdfs, run, nameNode } = world;
  const names = ["é", "\uFFFD", "\u{1F418}", "z"];
  for (const name of names.toReversed()) await run(hdfs.writeFile(`/names/${name}`, Buffer.alloc(0)));
  await run(nameNode.start());
  expect(await namesIn(world, "/names")).toEqual(names);
  await expect(run(hdfs.truncate("/names/z", 2 ** 63))).rejects.toMatchObject({ kind: "invalidArgument" });
});

test("safe mode lasts until the blocks are reported, with no copies and no wait for an open file", async () => {
  const { simulation, run, client, nameNode, dataNodes, logged } = await stage({ racks: Array(4).fill("/a") });
  const hdfs = client("hdfs", { "howdah.client.retry.timeout": "5s" });
  await run(hdfs.writeFile("/file", content, { replication: 4 }));
  const writer = await run(hdfs.create("/open"));
  await run(writer.write(content.subarray(0, 100)).then(() => writer.flush({ needsSync: false })));
  for (const dataNode of dataNodes) dataNode.kill();
  await run(nameNode.start());
  await expect(run(hdfs.makeDirectories("/new"))).rejects.toThrow("safe mode: DataNodes have reported 0 of 3 blocks");
  for (const dataNode of dataNodes) await run(dataNode.start().then(() => simulation.sleep(1500)));
  await run(writer.write(content.subarray(100)).then(() => writer.close()));
  expect(await run(hdfs.readFile("/open"))).toEqual(content);
  expect(logged(/Copying blk_|Removing a/)).toEqual([]);
});

test("a start from old metadata deletes no replica until it is forced to", async () => {
  const { simulation, hdfs, run, nameNode, replicas } = await stage();
  const [[markPath, mark]] = nameNode.disk.files(/watermark$/);
  const oldMark = Buffer.from(mark);
  await run(hdfs.writeFile("/forgotten", content));
  nameNode.kill();
  for (const path of nameNode.disk.files(/level\//).keys()) nameNode.disk.remove(path);
  nameNode.disk.overwrite(markPath, oldMark);
  await run(nameNode.start());
  await simulation.advance(60_000);
  await expect(run(hdfs.admin.setSafeMode({ action: "LEAVE" }))).rejects.toThrow("newer than its metadata");
  expect(replicas()).toHaveLength(9);
  await run(hdfs.admin.setSafeMode({ action: "FORCE_EXIT" }));
  await simulation.advance(3000);
  expect(replicas()).toEqual([]);
});

test("a reformatted NameNode refuses old DataNodes, which name both clusters and keep their data", async () => {
  const { simulation, hdfs, run, nameNode, dataNodes, replicas } = await stage();
  await run(hdfs.writeFile("/file", content));
  nameNode.disk.remove("/data");
  await run(nameNode.start());
  await simulation.until(() => dataNodes.every(({ isRunning }) => !isRunning));
  expect(new Set(simulation.halts[0].message.match(/CID-\w+/g)).size).toBe(2);
  expect(replicas()).toHaveLength(9);
});

test("a damaged newest image is passed over, and that can happen again", async () => {
  const world = await stage({ racks: [] });
  const { hdfs, run, nameNode } = world;
  for (const name of ["a", "b", "c"]) {
    await run(hdfs.makeDirectories(`/made/${name}`));
    await run(nameNode.start());
    nameNode.disk.flipBit(pathOf(nameNode.disk, image), 100);
    await run(nameNode.start());
  }
  expect(await namesIn(world, "/made")).toEqual(["a", "b", "c"]);
});

test("the only image, when it is damaged, is refused by name", async () => {
  const { run, nameNode } = await stage({ racks: [] });
  nameNode.disk.flipBit(pathOf(nameNode.disk, image), 100);
  await expect(run(nameNode.start())).rejects.toThrow(/fsimage_0+ is damaged/);
});

test("a flipped bit anywhere in an acknowledged edit stops the start", async () => {
  const { hdfs, run, nameNode } = await stage({ racks: [] });
  for (const name of ["/a", "/b"]) await run(hdfs.makeDirectories(name));
  for (const [path, bytes] of nameNode.disk.files(/level\//)) {
    const whole = Buffer.from(bytes);
    for (let position = 0; position < whole.length; position++) {
      nameNode.disk.flipBit(path, position);
      await expect(run(nameNode.start())).rejects.toThrow("were written but cannot be read");
      nameNode.disk.overwrite(path, whole);
    }
  }
  await run(nameNode.start());
  expect(await run(hdfs.status("/b"))).toBeDefined();
});

test.each(["nameNode", "secondary"])("the %s may lose power at any step of a checkpoint", async (role) => {
  const sprung = await atEveryStep(async (skipped) => {
    const values = { "dfs.namenode.checkpoint.check.period": "1s", "dfs.namenode.checkpoint.txns": 1 };
    const world = await stage({ racks: [], values, seed: skipped });
    const { simulation, hdfs, run, nameNode, secondary, logged } = world;
    const awaitCheckpoint = (txId) =>
      simulation.until(() => logged(RegExp(`checkpoint at transaction ${txId}`)).length);
    await run(secondary.start());
    await run(hdfs.makeDirectories("/made/a"));
    await awaitCheckpoint(1);
    await run(hdfs.makeDirectories("/made/b"));
    const trap = world[role].at(isOnDisk, () => world[role].cutPower(), skipped);
    await simulation.advance(1500);
    trap.cancel();
    await run(world[role].start());
    await run(hdfs.makeDirectories("/made/c"));
    await awaitCheckpoint(3);
    // The image before the newest must have kept its edits.
    nameNode.disk.flipBit(pathOf(nameNode.disk, image), 100);
    await run(nameNode.start());
    expect(await namesIn(world, "/made")).toEqual(["a", "b", "c"]);
    return trap;
  });
  expect(sprung).toBeGreaterThan(10);
});

test("checkpoints come by time too, and old images and edits are purged", async () => {
  const values = { "dfs.namenode.checkpoint.period": "10s" };
  const { simulation, hdfs, run, nameNode, secondary } = await stage({ racks: [], values });
  await run(secondary.start());
  for (const name of ["/a", "/b", "/c", "/d"])
    await run(hdfs.makeDirectories(name).then(() => simulation.sleep(25_000)));
  const txIds = ({ disk }, pattern) => [...disk.files(pattern).keys()].map((path) => Number(path.at(-1)));
  expect([txIds(nameNode, image), txIds(secondary, image), txIds(nameNode, /level\//)]).toEqual([[3, 4], [3, 4], [4]]);
});

test("a SecondaryNameNode that is stopped during a checkpoint does not warn of it", async () => {
  const { simulation, run, secondary, logged } = await stage({ racks: [] });
  await run(secondary.start());
  await simulation.until(() => logged(/create .*fsimage/).length > 1);
  await run(secondary.stop());
  await simulation.advance(5000);
  expect(logged(/(Took|Cannot take) a checkpoint/)).toEqual([]);
});

test("an image is downloaded from another name directory when the first cannot be read", async () => {
  const { hdfs, run, nameNode } = await stage({ racks: [], values: { "dfs.namenode.name.dir": "/one,/two" } });
  nameNode.disk.hide("/one");
  const { bytes } = await run(hdfs.admin.readImage({ txId: 0, offset: 0 }));
  expect([bytes]).toEqual([...nameNode.disk.files(/^\/two.*fsimage/).values()]);
});

test("clients are served while an image is saved, and it holds the namespace as it was", async () => {
  const world = await stage({ racks: [] });
  const { simulation, hdfs, run, nameNode, logged } = world;
  await run(hdfs.makeDirectories("/made/before"));
  const saving = hdfs.admin.saveImage({});
  await simulation.until(() => logged(/create .*fsimage/).length > 1);
  await run(hdfs.rename("/made/before", "/made/during"));
  expect(logged(/Saved the image/)).toEqual([]);
  await run(saving);
  await run(nameNode.start());
  expect(logged(/Loaded the image at transaction 1, and 1 more/)).toHaveLength(1);
  expect(await namesIn(world, "/made")).toEqual(["during"]);
});

test("a NameNode that was paused for long, while its clock was set on, gives up no node and no lease", async () => {
  const values = { "dfs.namenode.lease-hard-limit-sec": "60s" };
  const { simulation, hdfs, run, nameNode, logged } = await stage({ values });
  const writer = await run(hdfs.create("/file"));
  await run(writer.write(content.subarray(0, 100)).then(() => writer.flush({ needsSync: false })));
  const resume = nameNode.pause();
  nameNode.clockErrorMs = 86_400_000;
  await simulation.advance(200_000);
  resume();
  await simulation.advance(30_000);
  await run(writer.write(content.subarray(100)).then(() => writer.close()));
  expect(logged(/is dead|has expired|Copying/)).toEqual([]);
});
