import { expect, test } from "vitest";
import { haStage } from "./ha-stage";
import { bytesOf, stage } from "./stage";

const content = bytesOf(5000);
const balancing = { threshold: 1e-12, included: [], excluded: [], sources: [] };

/** Each node's name, with what `pick` finds in its report. */
async function byNode({ run, hdfs }, pick) {
  const { nodes } = await run(hdfs.admin.getReport({}));
  return Object.fromEntries(nodes.map((node) => [node.info.nodeName, pick(node)]));
}

function refresh({ run, hdfs, nameNode }, files) {
  for (const [name, text] of Object.entries(files)) nameNode.disk.install(name, text);
  return run(hdfs.admin.refreshNodes({}));
}

test("snapshots, quotas, ACLs and attributes outlast a failover, and a start from an image", async () => {
  const { run, hdfs, failOver, nameNodes, clientOf } = await haStage();
  const path = "/kept";
  for (const name of ["appended", "truncated", "renamed", "deleted", "joined"])
    await run(hdfs.writeFile(`${path}/${name}`, content));
  await run(hdfs.setAcl(path, "user::rwx,user:ada:r-x,group::r-x,mask::r-x,other::---"));
  await run(hdfs.setXattr(path, "user.note", Buffer.from("figs")));
  await run(hdfs.nameNode.allowSnapshots({ path, isAllowed: true }));
  await run(hdfs.nameNode.createSnapshot({ path, name: "before" }));
  const writer = await run(hdfs.append(`${path}/appended`));
  await run(writer.write(content).then(() => writer.close()));
  await run(hdfs.truncate(`${path}/truncated`, 100));
  await run(hdfs.rename(`${path}/renamed`, "/elsewhere"));
  await run(hdfs.delete(`${path}/deleted`));
  await run(hdfs.nameNode.concat({ path: `${path}/appended`, sources: [`${path}/joined`] }));
  await run(hdfs.nameNode.setQuota({ path, names: 3 }));

  async function expectKept() {
    const held = await run(hdfs.list(`${path}/.snapshot/before`));
    expect(held).toHaveLength(5);
    for (const file of held) expect(await run(hdfs.readFile(file.path)), file.path).toEqual(content);
    expect(await run(hdfs.readFile(`${path}/appended`))).toEqual(Buffer.concat([content, content, content]));
    expect(await run(hdfs.acl(path))).toContain("user:ada:r-x");
    expect(await run(hdfs.xattrs(path))).toEqual([{ name: "user.note", value: Buffer.from("figs") }]);
    await expect(run(hdfs.makeDirectories(`${path}/more`))).rejects.toMatchObject({ kind: "overNameQuota" });
  }
  await failOver();
  await expectKept();
  for (const nameNode of nameNodes) await run(clientOf(nameNode).admin.saveImage({}));
  await run(Promise.all(nameNodes.map((nameNode) => nameNode.start())));
  await expectKept();
});

test("the balancer fills new nodes, and leaves no block on fewer racks", async () => {
  const world = await stage({ racks: ["/a", "/a", "/a", "/b"], values: { "dfs.replication": 2 } });
  const { simulation, run, hdfs, dataNodes, replicas } = world;
  const latecomers = dataNodes.slice(1, 3);
  for (const node of latecomers) node.kill();
  await simulation.advance(20_000);
  const bytes = bytesOf(30 * 2048);
  await run(hdfs.writeFile("/file", bytes));
  await run(Promise.all(latecomers.map((node) => node.start())));

  while ((await run(hdfs.admin.balance(balancing))).phase === "MOVING") await simulation.advance(1000);
  // The lone node of /b is the fullest, and must give nothing.
  expect(dataNodes.map((node) => replicas([node]).length).join()).toMatch(/^15,(7,8|8,7),30$/);
  expect(await run(hdfs.readFile("/file"))).toEqual(bytes);
});

test("a node that the include file drops may leave once its blocks are safe, and is a stranger after a restart", async () => {
  const world = await stage({ values: { "dfs.hosts": "included", "dfs.replication": 1 }, files: { included: "" } });
  const { simulation, run, hdfs, holders, nameNode, dataNodes } = world;
  await run(hdfs.writeFile("/file", bytesOf(100)));
  const [leaver] = await holders("/file");
  const others = dataNodes.filter((node) => node !== leaver);
  const heal = simulation.network.partition(
    [leaver.name],
    others.map(({ name }) => name),
  );
  await refresh(world, { included: `\uFEFF${others.map(({ name }) => ` ${name.toUpperCase()}\r\n\r\n`).join("")}` });
  await simulation.advance(30_000);
  const state = async () => (await byNode(world, ({ isLeaving, mayLeave }) => [isLeaving, mayLeave]))[leaver.name];
  expect(await state()).toEqual([true, false]);

  heal();
  while (!(await state())[1]) await simulation.advance(1000);
  await run(nameNode.start());
  await simulation.advance(10_000);
  expect(await state()).toBeUndefined();
  expect(await run(hdfs.readFile("/file"))).toEqual(bytesOf(100));
});

test("a new rack table spreads the blocks anew, and a wrong one changes nothing", async () => {
  const values = { "net.topology.table.file.name": "racks", "dfs.replication": 2 };
  const world = await stage({ values, files: { racks: "" } });
  const { simulation, run, hdfs, holders, dataNodes } = world;
  await run(hdfs.writeFile("/file", bytesOf(100)));
  const before = await holders("/file");
  const apart = dataNodes.find((node) => !before.includes(node));
  await refresh(world, { racks: `# moved\n${apart.name}\t/dc1/rack4\n` });
  await simulation.advance(20_000);
  expect(await holders("/file")).toEqual(expect.arrayContaining([apart]));
  expect(await holders("/file")).toHaveLength(2);

  await expect(refresh(world, { racks: "worker-1\n" })).rejects.toThrow("line 1");
  expect((await byNode(world, ({ info }) => info.rack))[apart.name]).toBe("/dc1/rack4");
  await expect(refresh(world, { racks: "worker-1 /a\nWORKER-1 /b" })).rejects.toThrow("is in /a already");
  expect((await refresh(world, { racks: "wroker-1 /b" })).warnings).toEqual([expect.stringContaining("wroker-1")]);
  expect((await byNode(world, ({ info }) => info.rack))[apart.name]).toBe("/a");
});

test("a dead node is no reason to retire another down to one replica", async () => {
  const world = await stage({ values: { "dfs.hosts.exclude": "excluded" }, files: { excluded: "" } });
  const { simulation, run, hdfs, dataNodes } = world;
  await run(hdfs.writeFile("/file", content));
  dataNodes[2].kill();
  await simulation.advance(30_000);
  await expect(run(hdfs.admin.decommission({ nodeNames: ["worker-1"] }))).rejects.toThrow("worker-3 is dead");
  const mayLeaveWith = async (excluded) => {
    await refresh(world, { excluded });
    await simulation.advance(10_000);
    return (await byNode(world, ({ mayLeave }) => mayLeave))["worker-1"];
  };
  expect([await mayLeaveWith("worker-1"), await mayLeaveWith("worker-1 worker-3")]).toEqual([false, true]);
});

test("a rename neither puts into a trash what may not be deleted, nor nests directories with snapshots", async () => {
  const { run, hdfs, client } = await stage();
  const bob = client("bob");
  for (const path of ["/open", "/open/shared"]) await run(hdfs.makeDirectories(path, 0o777));
  await run(hdfs.writeFile("/open/shared/locked/file", content));
  await run(bob.makeDirectories(".Trash/Current"));
  await expect(run(bob.rename("/open/shared", ".Trash/Current/shared"))).rejects.toThrow("access=ALL");

  for (const path of ["/open/shared", "/user/bob"]) await run(hdfs.nameNode.allowSnapshots({ path, isAllowed: true }));
  await expect(run(hdfs.rename("/open", "/user/bob/open"))).rejects.toThrow("Nested");
});
