import { describe, expect, test } from "vitest";
import { haShape } from "./ha-stage";
import { jobStage } from "./job-stage";

const slow = { "task.ms": 3000, "mapreduce.map.speculative": false, "mapreduce.reduce.speculative": false };

describe.each([
  ["a restart", undefined],
  ["a failover", haShape],
])("F41: %s of the ResourceManager", (_, ha) => {
  async function stage(options = {}) {
    const base = await jobStage({ maps: 8, ha, ...options });
    const { simulation, cluster, run } = base;
    const everStarted = new Map();
    simulation.invariants.push(() => {
      for (const container of cluster.containers) {
        if ((everStarted.get(container.id) ?? container) !== container)
          throw new Error(`${container.id} was used twice`);
        everStarted.set(container.id, container);
      }
      const isOverbooked = (node) => [...cluster.containers].filter(({ machine }) => machine === node).length > 2;
      if (cluster.nodeManagers.some(isOverbooked)) throw new Error("A node is overbooked");
    });
    const replace = async (meanwhile = () => {}) => {
      const active = cluster.resourceManagers.find(({ isActive }) => isActive) ?? cluster.resourceManager;
      active.kill();
      await meanwhile();
      await simulation.advance(4000);
      await run(active.start());
    };
    const tasks = () => [...cluster.containers].filter(({ isMaster }) => !isMaster);
    return { ...base, everStarted, replace, tasks };
  }

  test("keeps the containers that run, and runs no task again", async () => {
    const { simulation, submit, expectExact, replace, tasks, logged } = await stage();
    const job = await submit({ ...slow, "task.ms": 6000 });
    await simulation.until(() => tasks().length === 5);
    await replace();
    expect(await expectExact(job)).toMatchObject({ "Launched map tasks": 8, "Launched reduce tasks": 1 });
    expect(logged(/Took over container/)).toHaveLength(6);
    expect(logged(/gets another master/)).toEqual([]);
  });

  test("tells the master of a container that has ended meanwhile, and gives out new ids", async () => {
    const { simulation, submit, expectExact, replace, tasks, everStarted } = await stage();
    const job = await submit({ ...slow, "task.ms": 8000 });
    await simulation.until(() => tasks().length === 5);
    await simulation.advance(500);
    await replace(() => tasks()[0].life.kill());
    expect(await expectExact(job)).toMatchObject({ "Launched map tasks": 9, "Failed map tasks": 1 });
    expect([...everStarted.keys()]).toContainEqual(expect.stringMatching(/^container_e01_\d+_0001_01_000001$/));
  });

  test("replaces a master that has died meanwhile, with its node", async () => {
    const { simulation, submit, expectExact, replace, tasks, master, logged } = await stage();
    const job = await submit(slow);
    await simulation.until(() => tasks().length === 5);
    const { machine } = master();
    await replace(() => machine.kill());
    await simulation.until(() => logged(/gets another master.*did not return/).length > 0);
    await simulation.run(machine.start());
    await expectExact(job);
  });

  test("runs no finished job again, and starts one that was only accepted", async () => {
    const { run, submit, expectExact, replace, ann, cluster, logged } = await stage();
    const finished = await submit();
    await expectExact(finished);
    const resumes = cluster.nodeManagers.map((node) => node.pause());
    const waiting = await submit({}, "/tmp/second");
    await replace(() => resumes.map((resume) => resume()));
    await expectExact(waiting);
    const { applications } = await run(ann.yarn.listApplications({}));
    expect(applications.map(({ state, hasSucceeded }) => [state, hasSucceeded])).toEqual(
      Array(2).fill(["FINISHED", true]),
    );
    expect(applications[0].attempts).toBe(1);
    expect(logged(/Accepted application/)).toHaveLength(2);
  });

  test("keeps its journal short, and what it has forgotten stays so", async () => {
    const { run, replace, ann, logged } = await stage({
      values: { "yarn.resourcemanager.max-completed-applications": 3 },
    });
    const masterContext = { kind: "command", command: "true", environment: {}, resources: {} };
    const ids = [];
    for (let count = 0; count < 80; count++) {
      const { applicationId } = await run(ann.yarn.newApplication({ containers: [] }));
      const masterResources = { memoryMb: 512, vcores: 1 };
      await run(
        ann.yarn.submitApplication({
          applicationId,
          name: "",
          type: "",
          masterResources,
          masterContext,
          maxAttempts: 1,
        }),
      );
      await run(ann.yarn.killApplication({ applicationId }));
      ids.push(applicationId);
    }
    expect(logged(/Purged the ResourceManager's journal/)).not.toEqual([]);
    for (let times = 0; times < 2; times++) await replace();
    const { applications } = await run(ann.yarn.listApplications({}));
    expect(applications.map(({ applicationId }) => applicationId)).toEqual(ids.slice(-3));
  });
});

test("F36: a ResourceManager that cannot reach the journal blames nobody for their silence", async () => {
  const { simulation, run, submit, expectExact, journalNodes, cluster, logged } = await jobStage({ ha: haShape });
  const job = await submit(slow);
  await simulation.until(() => cluster.containers.size === 5);
  for (const node of journalNodes.slice(1)) node.kill();
  await simulation.advance(20_000);
  await run(journalNodes[1].start());
  await expectExact(job);
  expect(logged(/was lost|gets another master/)).toEqual([]);
});

test("a job does not fail because the only node that suits its tasks is late to return", async () => {
  const { simulation, run, submit, expectExact, cluster } = await jobStage({ slots: [1, 3] });
  const job = await submit({ ...slow, "mapreduce.map.memory.mb": 1024 });
  await simulation.until(() => cluster.containers.size === 2);
  const heal = simulation.network.partition(["node-2"], ["resourcemanager"]);
  await run(cluster.resourceManager.start());
  await simulation.advance(5000);
  heal();
  expect(await expectExact(job)).toMatchObject({ "Launched map tasks": 4 });
});

test("with recovery turned off, a restart forgets the applications and stops their containers", async () => {
  const { simulation, run, submit, finish, cluster } = await jobStage({
    values: { "yarn.resourcemanager.recovery.enabled": false },
  });
  const job = await submit(slow);
  await simulation.until(() => cluster.containers.size === 5);
  await run(cluster.resourceManager.start());
  expect(await finish(job)).toMatchObject({
    outcome: "FAILURE",
    diagnostics: expect.stringContaining("without its state"),
  });
  await simulation.until(() => cluster.containers.size === 0);
});
