/** Trees and reports that are too large for one step. */

import { defaultFileSystem, rpcOptions } from "@howdah/config";
import { connect } from "@howdah/rpc";
import { NameNode } from "@howdah/rpc/generated/namenode";
import { NameNodeAdmin } from "@howdah/rpc/generated/namenode-admin";
import { expect, test } from "vitest";
import { bytesOf, stage } from "./stage";

const content = bytesOf(100);
const paths = Array.from(
  { length: 700 },
  (_, index) => `/top/tree/${index % 3 ? "wide" : `deep/${index % 7}/${index % 5}`}/${index}`,
);

async function withTree(options) {
  const scene = await stage({ racks: ["/a"], values: { "dfs.replication": 1 }, ...options });
  await scene.run(
    Promise.all(paths.map((path, index) => scene.hdfs.writeFile(path, content.subarray(0, index % 20 ? 0 : 100)))),
  );
  return { ...scene, report: () => scene.run(scene.hdfs.admin.getReport({})) };
}

test("a large tree is gone at once, for quotas and writers too, and is reclaimed through safe mode and a restart", async () => {
  const { simulation, hdfs, run, nameNode, laptop, config, replicas, report } = await withTree();
  await run(hdfs.nameNode.setQuota({ path: "/top", names: 800 }));
  const writer = await run(hdfs.create("/top/tree/wide/open"));
  const { id } = await run(hdfs.status(paths.at(-2)));
  // On one connection, both calls arrive together.
  const both = connect(
    laptop.spawn().host,
    { ...NameNode, ...NameNodeAdmin },
    { role: "NameNode", address: defaultFileSystem(config).addresses },
    rpcOptions(config, "hdfs"),
  );
  await run(Promise.all([both.delete({ path: "/top/tree", recursive: true }), both.setSafeMode({ action: "ENTER" })]));
  expect((await report()).files).toBeGreaterThan(300);
  expect(await run(hdfs.list("/top"))).toEqual([]);
  await expect(run(hdfs.nameNode.getStatus({ path: `/.reserved/.inodes/${id}` }))).rejects.toThrow("does not exist");

  await run(hdfs.admin.saveImage({}));
  await run(nameNode.start());
  await expect(run(writer.write(content).then(() => writer.close()))).rejects.toThrow("it was deleted");
  await run(Promise.all(paths.slice(0, 150).map((_, index) => hdfs.makeDirectories(`/top/${index}`))));
  await simulation.advance(10_000);
  expect([await report(), replicas()]).toMatchObject([{ files: 3 + 150, blocks: 0, missingBlocks: 0 }, []]);
  await run(nameNode.start());
  expect((await report()).files).toBe(3 + 150);
});

test("a snapshot keeps all of a large tree that is deleted, until it goes itself", async () => {
  const { simulation, hdfs, run, replicas, report } = await withTree();
  const summaryOf = async (path) => ({
    ...(await run(hdfs.nameNode.getContentSummary({ path }))),
    snapshots: undefined,
  });
  const before = await summaryOf("/top/tree");
  await run(hdfs.nameNode.allowSnapshots({ path: "/top", isAllowed: true }));
  await run(hdfs.nameNode.createSnapshot({ path: "/top", name: "kept" }));
  await run(hdfs.delete("/top/tree", { recursive: true }));
  expect(await summaryOf("/top/.snapshot/kept/tree")).toEqual(before);
  await simulation.advance(10_000);
  expect([(await report()).files, await summaryOf("/top/.snapshot/kept/tree")]).toEqual([3, before]);
  expect(await run(hdfs.readFile(paths[20].replace("/top", "/top/.snapshot/kept")))).toEqual(content);
  await run(hdfs.nameNode.deleteSnapshot({ path: "/top", name: "kept" }));
  await simulation.advance(10_000);
  expect(replicas()).toEqual([]);
});

test("a full report in parts confirms what is there, and forgets what is not", async () => {
  const { simulation, hdfs, run, dataNodes } = await stage({
    racks: ["/a"],
    values: { "dfs.replication": 1, "dfs.blocksize": 512 },
  });
  await run(hdfs.writeFile("/many", bytesOf(512 * 1100)));
  const [node] = dataNodes;
  node.kill();
  const files = [...node.disk.files(/blk_\d+$/).keys()];
  for (const path of [files[3], files[1050]]) node.disk.remove(path);
  await run(node.start());
  await simulation.advance(5000);
  expect(await run(hdfs.admin.getReport({}))).toMatchObject({ missingBlocks: 2, nodes: [{ replicaCount: 1098 }] });
});
