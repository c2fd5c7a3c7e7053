import { Configuration } from "@howdah/config";
import { nodePlatform } from "@howdah/platform/node";
import { openGrant } from "@howdah/yarn-client";
import { expect, test } from "vitest";
import { Applications } from "./applications";
import { Cluster } from "./cluster";
import { ApplicationIds } from "./ids";
import { capacityPlan } from "./queues/capacity-plan";
import { trackerService } from "./tracker-service";

const size = (memoryMb, vcores = 1) => ({ memoryMb, vcores });

function yarn(nodes, delays = { "node-locality-delay": -1 }) {
  const values = Object.entries(delays).map(([name, value]) => [`yarn.scheduler.capacity.${name}`, value]);
  const plan = capacityPlan(Configuration.of(Object.fromEntries(values)));
  const rules = { plan, maxPriority: 0, people: { called: (name) => ({ name, groups: [] }) } };
  const cluster = new Cluster(nodePlatform(), rules, {
    nodeMs: 10_000,
    grantMs: 10_000,
    keyPeriodMs: 10_000,
    heartbeatMs: 1000,
    epoch: 0,
  });
  const keeping = { ids: new ApplicationIds(1), save() {} };
  const applications = new Applications(nodePlatform(), new Configuration(), cluster, rules, keeping);
  for (const [name, rack, capacity] of nodes) cluster.addNode({ uuid: name, name, rack, capacity });
  const submit = (masterResources = size(512)) => {
    const applicationId = applications.newId();
    applications.submit({ applicationId, name: "", masterResources, masterContext: {} }, "someone");
    return applications.get(applicationId);
  };
  const ask = ({ attempt }, resources, countsByPlace, isStrict = false) => {
    for (const [place, count] of Object.entries(countsByPlace))
      attempt.demand.set({ priority: 1, resources, place, count, isStrict });
    cluster.schedule();
  };
  return { cluster, applications, submit, ask };
}

const tasksOf = ({ attempt, containers }) => [...containers].filter(({ id }) => id !== attempt.master.id);

test("a container goes to the node that was asked for, then to its rack, then anywhere", () => {
  const { submit, ask } = yarn([
    ["far", "/b", size(4096, 4)],
    ["near", "/a", size(1024)],
    ["own", "/a", size(1024)],
  ]);
  const application = submit();
  ask(application, size(1024), { own: 3, "/a": 3, "*": 3 });
  expect(tasksOf(application).map(({ node }) => node.info.name)).toEqual(["own", "near", "far"]);
});

const spread = [
  ["far", "/b", size(4096, 4)],
  ["near", "/a", size(1024)],
  ["own", "/a", size(1024)],
];
const nodesOf = (application) => tasksOf(application).map(({ node }) => node.info.name);

test("it holds out for its node and then for its rack, but not for a place without a NodeManager", () => {
  const { cluster, submit, ask } = yarn(spread, { "node-locality-delay": 3, "rack-locality-additional-delay": 3 });
  const application = submit();
  ask(application, size(1024), { own: 3, "/a": 3, "*": 3 });
  expect(application.report.waitingFor).toBe("a container of 1024 MB and 1 vcore near its data");
  const timeline = [0, 500, 500, 500, 500].map((ms) => {
    cluster.allocator.pass(ms);
    return nodesOf(application).join();
  });
  expect(timeline).toEqual(["own", "own", "own,near", "own,near", "own,near,far"]);
  ask(application, size(512), { storage: 1, "/c": 1, "*": 1 });
  expect(nodesOf(application)).toHaveLength(4);
});

test("a strict request takes no other node, and says what it waits for", () => {
  const { cluster, submit, ask } = yarn(spread);
  const application = submit();
  ask(application, size(1024), { own: 2, "*": 2 }, true);
  cluster.allocator.pass(1e6);
  expect(application.report.waitingFor).toMatch(/no NodeManager at own has that much free$/);
  cluster.containerExited({ containerId: tasksOf(application)[0].id, exitCode: 0 });
  expect([nodesOf(application), application.report.waitingFor]).toEqual([["own"], ""]);
});

test("a node is reserved for a large container, unless its masters would never leave it the room", () => {
  for (const [memoryMb, tasks] of [
    [1024, 1],
    [1536, 2],
  ]) {
    const { cluster, submit, ask } = yarn([["node", "/a", size(2048, 8)]]);
    const [first, second] = [submit(), submit()];
    ask(second, size(512), { "*": 5 });
    ask(first, size(memoryMb), { "*": 1 });
    cluster.containerExited({ containerId: tasksOf(second)[0].id, exitCode: 0 });
    expect(tasksOf(second)).toHaveLength(tasks);
    if (tasks > 1) continue;
    expect(second.report.waitingFor).toContain(`the room on node is reserved for ${first.id}`);
    cluster.containerExited({ containerId: tasksOf(second)[0].id, exitCode: 0 });
    expect([tasksOf(first).length, cluster.nodes[0].reservation]).toEqual([1, undefined]);
  }
});

test.each([
  ["memory", size(2048, 8)],
  ["vcores", size(8192, 4)],
])("%s is a limit, and what is freed goes to the oldest application", (_, capacity) => {
  const { cluster, submit, ask } = yarn([["node", "/a", capacity]]);
  const [first, second] = [submit(), submit()];
  ask(second, size(512), { "*": 5 });
  ask(first, size(512), { "*": 5 });
  expect([first, second].map((application) => tasksOf(application).length)).toEqual([0, 2]);
  expect(first.report.waitingFor).toBe("a container of 512 MB and 1 vcore: no NodeManager has that much free");
  cluster.containerExited({ containerId: tasksOf(second)[0].id, exitCode: 0 });
  expect([first, second].map((application) => tasksOf(application).length)).toEqual([1, 1]);
});

test("masters leave half of the cluster for tasks", () => {
  const { submit } = yarn([["node", "/a", size(2048, 8)]]);
  expect([submit(), submit(), submit()].map(({ attempt }) => attempt.master !== undefined)).toEqual([
    true,
    true,
    false,
  ]);
});

test("what no node could ever hold is refused", () => {
  expect(() => yarn([["node", "/a", size(1024)]]).submit(size(2000))).toThrow("the largest NodeManager has 1024 MB");
});

test("a master may fail twice, and a lost node does not count", () => {
  const { cluster, submit } = yarn(["a", "b", "c"].map((name) => [name, "/a", size(1024)]));
  const application = submit();
  const crash = () => cluster.containerExited({ containerId: application.attempt.master.id, exitCode: 1 });
  cluster.removeNode(cluster.findNode(application.attempt.master.nodeUuid), "was lost");
  const second = application.attempt.master.nodeUuid;
  crash();
  expect(application.report).toMatchObject({ state: "ACCEPTED", attempts: 3 });
  expect(application.attempt.master.nodeUuid).not.toBe(second);
  crash();
  expect(application.report).toMatchObject({ state: "FAILED", diagnostics: expect.stringContaining("exit code 1") });
});

test("an avoided node is used only if there is no other", () => {
  const { cluster, submit, ask } = yarn([
    ["good", "/a", size(1024, 2)],
    ["bad", "/a", size(1024, 2)],
  ]);
  const application = submit();
  application.attempt.avoidedNodes.add("bad");
  ask(application, size(512), { "*": 2 });
  expect(tasksOf(application).map(({ node }) => node.info.name)).toEqual(["good"]);
  cluster.heardFrom("good", "its disk is full");
  expect(tasksOf(application).map(({ node }) => node.info.name)).toEqual(["good", "bad"]);
});

test("a grant is good only on its own node", async () => {
  const { cluster, submit } = yarn([
    ["big", "/a", size(1024)],
    ["small", "/a", size(128)],
  ]);
  const { id } = submit();
  const [big, small] = cluster.nodes;
  const [{ start }] = await big.orders.after(0, 0);
  expect(openGrant(big.grantKeys.published, start.token)).toMatchObject({ applicationId: id, user: "someone" });
  expect(() => openGrant(small.grantKeys.published, start.token)).toThrow("has not granted that container");
});

test("a node that is known by where it calls from registers again when that changes", async () => {
  const { cluster } = yarn([]);
  const config = Configuration.of({ "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 1 });
  const tracker = trackerService(nodePlatform(), config, {
    cluster,
    recovery: { nodeJoined() {} },
    decommissioning: { review() {} },
    rules: { roster: { racks: { of: () => "/a" } } },
  });
  for (const host of ["", "named"]) {
    const node = { uuid: host || "nameless", address: { host, port: 1 }, capacity: size(512) };
    await tracker.registerNode({ node, exits: [] }, { host: "10.0.0.1" });
  }
  const heartbeat = (uuid, host) => tracker.heartbeat({ uuid, received: 0 }, { host });
  await heartbeat("nameless", "10.0.0.1");
  await heartbeat("named", "10.0.0.2");
  await expect(heartbeat("nameless", "10.0.0.2")).rejects.toMatchObject({ kind: "notRegistered" });
});
