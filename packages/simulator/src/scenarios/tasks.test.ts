import { expect, test } from "vitest";
import { jobStage } from "./job-stage";

const forever = () => new Promise(() => {});
const isAttempt = ({ attemptId }, suffix) => attemptId.endsWith(suffix);

test("a small job runs inside its master, and moves to containers once a task has failed there", async () => {
  const { cluster, submit, expectExact } = await jobStage({ values: { "dfs.blocksize": "1m" } });
  const places = [];
  cluster.meddle = (moment, assignment, { isMaster }) => {
    if (moment === "start") places.push(isMaster);
    if (isAttempt(assignment, "m_000002_0")) throw new Error("bad luck");
  };
  await expectExact(await submit({ "mapreduce.job.ubertask.enable": true }));
  expect(places).toEqual([true, true, true, false, false, false]);
});

test("a task is tried up to its limit, and the job then fails with its words and leaves nothing", async () => {
  const { cluster, submit, finish, leftovers, run, hdfs } = await jobStage();
  let tries = 0;
  cluster.meddle = (_, { index, split }) => {
    if (split && index === 1) throw new Error(`try ${++tries}`);
  };
  const { outcome, diagnostics } = await finish(await submit({ "mapreduce.map.maxattempts": 3 }));
  expect([outcome, diagnostics]).toEqual([
    "FAILURE",
    expect.stringMatching(/m_000001_2 .* reading \/tmp\/in:\nError: try 3/),
  ]);
  expect([await leftovers(), await run(hdfs.status("/tmp/out"))]).toEqual([[], undefined]);
});

test("a node on which tasks keep failing is avoided", async () => {
  const { cluster, submit, expectExact } = await jobStage({ maps: 12, slots: [2, 1] });
  cluster.meddle = (_, __, { machine }) => {
    if (machine.name === "node-2") throw new Error("no python here");
  };
  expect(await expectExact(await submit())).toMatchObject({ "Failed map tasks": 3 });
});

test.each([
  [25, "SUCCESS"],
  [24, "FAILURE"],
])("with %i percent tolerated, one bad map of four means %s", async (percent, expected) => {
  const { cluster, submit, finish } = await jobStage();
  cluster.meddle = (_, { index, split }) => {
    if (split && index === 0) throw new Error("bad input");
  };
  expect((await finish(await submit({ "mapreduce.map.failures.maxpercent": percent }))).outcome).toBe(expected);
});

test("a hung task times out, and a slow one that reports does not", async () => {
  const { cluster, submit, expectExact, logged } = await jobStage({ maps: 1 });
  cluster.meddle = (_, assignment) => isAttempt(assignment, "m_000000_0") && forever();
  const counters = await expectExact(await submit({ "mapreduce.task.timeout": "3s", "task.ms": 8000 }));
  expect([
    counters["Launched map tasks"],
    counters["Launched reduce tasks"],
    logged(/m_000000_0 failed/).length,
  ]).toEqual([2, 1, 1]);
});

test("a container over its memory is killed, and the failure names the peak, the limit and the setting (U24)", async () => {
  const { cluster, submit, finish } = await jobStage({ maps: 1 });
  cluster.meddle = (_, __, container) => Object.assign(container, { residentMb: 600 });
  const { diagnostics } = await finish(await submit({ "task.ms": 5000 }));
  expect(diagnostics).toContain("600 MB were resident, and the limit is 512 MB. Raise mapreduce.map.memory.mb.");
});

test.each([
  ["map", "m_000001_0"],
  ["reduce", "r_000001_0"],
])("F43: of a %s frozen with its work done and its rival, exactly one counts", async (kind, frozen) => {
  const { cluster, submit, expectExact, simulation, logged } = await jobStage();
  let sleeper;
  cluster.meddle = (moment, assignment, container) => {
    if (moment !== "written" || !isAttempt(assignment, frozen)) return;
    sleeper = container;
    container.life.pause();
    // Its NodeManager cannot end it either.
    container.machine.pause();
  };
  const job = await submit({ "mapreduce.job.reduces": kind === "map" ? 0 : 2 });
  await simulation.until(() => logged(RegExp(`Starting .*${frozen.slice(0, -1)}1`)).length > 0);
  await simulation.advance(1200);
  sleeper.life.resume();
  await simulation.advance(100);
  await simulation.run(sleeper.machine.start());
  expect((await expectExact(job))[`Killed ${kind} tasks`]).toBeGreaterThan(0);
});

test.each([
  [true, 5],
  [false, 4],
])("with speculation %s, a straggler among four maps means %i launches", async (speculates, launches) => {
  const { cluster, submit, expectExact, simulation } = await jobStage();
  const nodes = [];
  cluster.meddle = (moment, assignment, { machine }) => {
    if (moment === "start" && assignment.split && assignment.index === 2) nodes.push(machine.name);
    return moment === "start" && isAttempt(assignment, "m_000002_0") && simulation.sleep(30_000);
  };
  expect(await expectExact(await submit({ "mapreduce.map.speculative": speculates }))).toMatchObject({
    "Launched map tasks": launches,
  });
  expect(new Set(nodes).size).toBe(nodes.length);
});

test("reducers start when their share of the maps has finished", async () => {
  const { cluster, submit, expectExact, simulation } = await jobStage({ slots: [4, 4] });
  const order = [];
  cluster.meddle = async (moment, { split, index }) => {
    if (split && moment === "start") await simulation.sleep(1500 * index);
    if (moment === (split ? "written" : "start")) order.push(split ? "map" : "reduce");
  };
  await expectExact(await submit({ "mapreduce.job.reduce.slowstart.completedmaps": 0.5 }));
  expect(order).toEqual(["map", "map", "reduce", "map", "map"]);
});

test("F39: with every container held by a reducer and a node's map output lost, reducers yield", async () => {
  const { cluster, submit, expectExact, simulation, master, logged } = await jobStage({ slots: [2, 2] });
  let waiting = 0;
  let hasLostNode = false;
  cluster.meddle = async (moment, { split }) => {
    if (moment !== "start" || split) return;
    for (waiting++; !hasLostNode; ) await simulation.sleep(100);
  };
  const once = { "mapreduce.map.maxattempts": 1, "mapreduce.reduce.maxattempts": 1 };
  const job = await submit({ "mapreduce.job.reduces": 5, "mapreduce.job.reduce.slowstart.completedmaps": 1, ...once });
  await simulation.until(() => waiting === 3);
  cluster.nodeManagers.find((node) => node !== master().machine).kill();
  hasLostNode = true;
  await simulation.until(() => logged(/A map needs its container/).length > 0 && logged(/was lost/).length > 0);
  await simulation.run(cluster.nodeManagers.find((node) => !node.isRunning).start());
  await expectExact(job);
});

test.each([
  ["deleted", (disk, path) => disk.remove(path)],
  ["truncated", (disk, path, bytes) => disk.overwrite(path, Buffer.from(bytes.subarray(0, 40)))],
  ["damaged in its index", (disk, path) => disk.flipBit(path, 10)],
  ["damaged in its records", (disk, path) => disk.flipBit(path, 50)],
])("F45: a map's output that is %s is made again", async (_, harm) => {
  const { cluster, submit, expectExact } = await jobStage();
  cluster.meddle = (moment, assignment) => {
    if (moment !== "start" || !isAttempt(assignment, "r_000000_0")) return;
    for (const { disk } of cluster.nodeManagers)
      for (const [path, bytes] of disk.files(/m_000001_0\.1$/)) harm(disk, path, bytes);
  };
  const counters = await expectExact(await submit({ "mapreduce.job.reduce.slowstart.completedmaps": 1 }));
  expect(counters).toMatchObject({ "Launched map tasks": 5, "Launched reduce tasks": 1 });
});

test("F45: a fetch that is cut midway is repeated, and no map runs again", async () => {
  const { cluster, submit, expectExact } = await jobStage();
  const cuts = cluster.nodeManagers.map((node) =>
    node.at(({ message }) => message?.includes('[["w0') ?? false, "drop"),
  );
  expect(await expectExact(await submit())).toMatchObject({ "Launched map tasks": 4 });
  expect(cuts.some(({ hasSprung }) => hasSprung)).toBe(true);
});

test("F45: a reducer that can reach no other node gives up its own", async () => {
  const { cluster, submit, expectExact, simulation, master, logged } = await jobStage({ slots: [1, 1, 1, 1], maps: 3 });
  let heal;
  cluster.meddle = (moment, assignment, { machine }) => {
    if (moment !== "start" || !isAttempt(assignment, "r_000000_0")) return;
    const others = cluster.nodeManagers.filter((node) => node !== machine && node !== master().machine);
    heal = simulation.network.partition(
      [machine.name],
      others.map(({ name }) => name),
    );
  };
  const job = await submit({ "mapreduce.job.reduce.slowstart.completedmaps": 1 });
  await simulation.until(() => logged(/was stopped .* can reach no other node/).length > 0);
  heal();
  expect(await expectExact(job)).toMatchObject({ "Launched map tasks": 3, "Launched reduce tasks": 2 });
});
