import { expect, test } from "vitest";
import { checkOutput } from "../job-audit";
import { jobStage } from "./job-stage";
import { atEveryStep, isCall } from "./stage";

const isEnding = (step) => ["Rename", "Delete", "FinishApplication"].some((method) => isCall(method)(step));

/** Springs at one of the master's calls from the moment that its last task has written. */
function trapCommit({ cluster, master }, spring, skipped) {
  const state = { trap: { hasSprung: false } };
  let written = 0;
  cluster.meddle = (moment, { split }) => {
    if (moment !== "written" || split || ++written !== 2) return;
    const container = master();
    state.trap = container.machine.at(isEnding, () => spring(container), skipped);
  };
  return state;
}

test.each([
  [true, 4],
  [false, undefined],
])("with recovery %s, a new master keeps %s finished maps", async (recovers, kept) => {
  const { cluster, submit, expectExact, master, simulation } = await jobStage();
  cluster.meddle = async (moment, { attemptId }) => {
    if (moment === "fetched" && attemptId.endsWith("r_000000_0"))
      await simulation.sleep(500).then(() => master().life.kill());
  };
  const counters = await expectExact(await submit({ "yarn.app.mapreduce.am.job.recovery.enable": recovers }));
  expect([counters["Recovered map tasks"], counters["Launched map tasks"]]).toEqual([kept, 4]);
});

test("F44: a master that is killed at any step of the commit leaves it to the next", async () => {
  const steps = await atEveryStep(async (skipped) => {
    const scene = await jobStage({ maps: 2 });
    const state = trapCommit(scene, ({ life }) => life.kill(), skipped);
    await scene.expectExact(await scene.submit({ "mapreduce.job.reduces": 2 }));
    return state.trap;
  });
  expect(steps).toBeGreaterThan(6);
});

test("F44: one that is frozen at any step, and wakes after its successor and a new run, harms neither", async () => {
  const steps = await atEveryStep(async (skipped) => {
    const scene = await jobStage({ maps: 2 });
    const { simulation, run, hdfs, submit, finish, cluster } = scene;
    let wake = () => {};
    const cutOff = ({ machine }) => {
      const resume = machine.pause();
      const heal = simulation.network.partition([machine.name]);
      wake = () => [heal, () => simulation.sleep(5000).then(resume)].map((step) => step());
    };
    const state = trapCommit(scene, cutOff, skipped);
    expect((await finish(await submit({ "mapreduce.job.reduces": 2 }))).outcome).toBe("SUCCESS");
    await run(checkOutput(hdfs, "/tmp/out", 2));
    const outcome = { hasSprung: state.trap.hasSprung };
    state.trap.cancel();

    await run(hdfs.delete("/tmp/out", { recursive: true }));
    cluster.meddle = () => {};
    const again = await submit({ "mapreduce.job.reduces": 3 });
    wake();
    await scene.expectExact(again);
    expect((await run(hdfs.list("/tmp/out"))).map(({ name }) => name)).toEqual([
      "_SUCCESS",
      "part-0",
      "part-1",
      "part-2",
    ]);
    return outcome;
  });
  expect(steps).toBeGreaterThan(6);
});

test("F44: a job that is killed at any step of its commit is whole, or leaves nothing", async () => {
  const outcomes = new Set();
  await atEveryStep(async (skipped) => {
    const scene = await jobStage({ maps: 2 });
    const { run, hdfs, submit, finish, leftovers } = scene;
    const state = trapCommit(scene, ({ life }) => job.kill() && life.kill(), skipped);
    const job = await submit({ "mapreduce.job.reduces": 2 });
    const { outcome } = await finish(job);
    outcomes.add(outcome);
    if (outcome === "SUCCESS") await run(checkOutput(hdfs, "/tmp/out", 2));
    else expect(await run(hdfs.status("/tmp/out"))).toBeUndefined();
    expect(await leftovers()).toEqual([]);
    return state.trap;
  });
  expect(outcomes).toEqual(new Set(["KILL", "SUCCESS"]));
});

test("a master that falls silent is replaced", async () => {
  const { cluster, submit, expectExact, master, logged } = await jobStage({
    values: { "yarn.am.liveness-monitor.expiry-interval-ms": "5s" },
  });
  cluster.meddle = (moment, { attemptId }) =>
    moment === "start" && attemptId.endsWith("r_000000_0") && master().life.pause();
  await expectExact(await submit());
  expect(logged(/gets another master.*silent for 5 s/)).toHaveLength(1);
});

test("F38: twenty jobs on four containers all finish", async () => {
  const { submit, finish, leftovers } = await jobStage({ slots: [2, 2], maps: 2 });
  const jobs = [];
  for (let number = 0; number < 20; number++) jobs.push(await submit({ "task.ms": 100 }, `/tmp/out-${number}`));
  for (const job of jobs) expect((await finish(job)).outcome).toBe("SUCCESS");
  expect(await leftovers()).toEqual([]);
});

test("F42: with every third answer of the ResourceManager lost, jobs finish and no capacity stays used", async () => {
  const { cluster, submit, expectExact } = await jobStage({ maps: 8 });
  let answers = 0;
  cluster.resourceManager.trap(({ target }) =>
    target.startsWith("node-") && ++answers % 3 === 0 ? "drop" : undefined,
  );
  await expectExact(await submit({ "mapreduce.job.reduces": 3 }));
  expect(answers).toBeGreaterThan(30);
});

test("F42: a container that is granted and never started is taken back", async () => {
  const values = { "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms": "3s" };
  const { submit, simulation, master, run, ann, expectExact } = await jobStage({ values });
  const job = await submit();
  await simulation.until(() => master() !== undefined);
  const { life, machine } = master();
  const trap = machine.at(isCall("Allocate"), () => life.pause());
  const held = async () => (await run(ann.yarn.listApplications({}))).applications[0].containers;
  await simulation.until(() => trap.hasSprung);
  await simulation.advance(1000);
  const granted = await held();
  await simulation.advance(4000);
  expect([granted, await held()]).toEqual([5, 1]);
  life.resume();
  await expectExact(job);
});

test("a laptop's sleep costs a job nothing", async () => {
  const { cluster, submit, expectExact, simulation, nameNode, dataNodes, ann } = await jobStage({ maps: 8 });
  const job = await submit({ "mapreduce.task.timeout": "5s", "task.ms": 3000 });
  await simulation.advance(4500);
  const resumes = [nameNode, ...dataNodes, ...cluster.daemons, ann.machine].map((machine) => machine.pause());
  for (const { life } of cluster.containers) life.pause();
  await simulation.advance(1_800_000);
  for (const resume of resumes) resume();
  for (const { life } of cluster.containers) life.resume();
  const counters = await expectExact(job);
  expect([counters["Launched map tasks"], counters["Launched reduce tasks"]]).toEqual([8, 1]);
});

test("a job says what it waits for while every disk is full, and runs when there is room (U23)", async () => {
  const { cluster, submit, expectExact, simulation, run, ann } = await jobStage();
  for (const { disk } of cluster.nodeManagers) disk.freeBytes = 1000;
  await simulation.advance(2000);
  const job = await submit();
  expect((await run(ann.yarn.listApplications({}))).applications[0].waitingFor).toMatch(
    /On node-\d, the disk of .* is full/,
  );
  for (const { disk } of cluster.nodeManagers) disk.freeBytes = 2 ** 30;
  await expectExact(job);
});

test("the history server clears up after a job that has neither a master nor a client, and later forgets it", async () => {
  const retention = { "mapreduce.jobhistory.max-age-ms": "2m", "yarn.log-aggregation.retain-seconds": "2m" };
  const { cluster, submit, simulation, master, run, hdfs, ann, leftovers } = await jobStage({
    values: { "mapreduce.jobhistory.cleaner.interval-ms": "10s", ...retention },
  });
  cluster.meddle = () => master()?.life.kill();
  const { id } = await submit();
  ann.machine.kill();
  await simulation.advance(60_000);
  const kept = async () =>
    [await run(hdfs.list("/tmp/hadoop-yarn/staging/history/done")), await run(hdfs.list("/tmp/logs/ann/logs"))].flat();
  expect([await leftovers(), await run(hdfs.status("/tmp/out"))]).toEqual([[], undefined]);
  expect((await kept()).map(({ name }) => name)).toEqual([id, id.replace("job", "application")]);
  await simulation.advance(130_000);
  expect(await kept()).toEqual([]);
});
