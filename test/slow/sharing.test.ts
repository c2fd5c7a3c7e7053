import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import { processStartMark } from "@howdah/platform/node";
import { connectToResourceManager } from "@howdah/yarn-client";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { settingOptions, TestCluster } from "../support/cluster";
import { repository, succeeded, until } from "../support/commands";

function sharedCluster(options: string[], settings, files = {}) {
  const cluster = new TestCluster();
  const scene = {
    cluster,
    yarn: async (...args) => (await succeeded(cluster.howdah(["yarn", ...args]))).stdout,
    shell: (...args) => cluster.howdah(["yarn", "distributedshell", ...args]),
    reportOf: async (name) => (await scene.client.listApplications({})).applications.find((each) => each.name === name),
    awaitContainers: (name, count) =>
      until(`${name} has ${count} containers`, async () => (await scene.reportOf(name))?.containers === count),
    sleep: (name, queue, maps, ms) =>
      cluster.job(
        "sleep",
        ...settingOptions({
          "mapreduce.job.name": name,
          "mapreduce.job.queuename": queue,
          "mapreduce.job.ubertask.enable": false,
        }),
        "-m",
        String(maps),
        "-r",
        "0",
        "-mt",
        String(ms),
      ),
  };
  beforeAll(async () => {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cluster.scratch, name), text);
    const values = settingOptions(settings(cluster.scratch));
    await succeeded(
      cluster.control("start", "--random-ports", ...options, "-D", "yarn.nodemanager.resource.cpu-vcores=3", ...values),
    );
    const config = await loadConfiguration([], cluster.confDir);
    scene.client = connectToResourceManager(nodeHost(config), config, { user: "test" });
  });
  afterAll(async () => {
    scene.client?.close();
    await cluster.destroy();
  });
  return scene;
}

describe("under the Capacity scheduler", () => {
  const scene = sharedCluster(
    ["--workers", "1", "--compute-workers", "1"],
    (scratch) => ({
      "yarn.scheduler.capacity.root.queues": "default,adhoc",
      "yarn.scheduler.capacity.root.default.capacity": 50,
      "yarn.scheduler.capacity.root.adhoc.capacity": 50,
      "yarn.scheduler.capacity.user-limit-factor": 2,
      "yarn.resourcemanager.nodes.exclude-path": join(scratch, "excluded"),
    }),
    { excluded: "" },
  );
  const { cluster, yarn, shell, sleep, reportOf, awaitContainers } = scene;

  test("a lone job takes the whole cluster, and a short one that comes later finishes first", async () => {
    const long = sleep("long", "default", 2000, 500);
    await awaitContainers("long", 6);
    await succeeded(sleep("short", "adhoc", 4, 100));
    const { applicationId, state } = await reportOf("long");
    expect(state).toBe("RUNNING");
    await yarn("application", "-appId", applicationId, "-changeQueue", "adhoc");
    await succeeded(cluster.howdah(["mapred", "job", "-set-priority", applicationId, "high"]));
    expect(await yarn("top", "-queues", "adhoc")).toMatch(RegExp(`${applicationId} +\\S+ +mapreduce +root.adhoc +1 `));
    expect(await yarn("queue", "-status", "adhoc")).toContain("Applications : 1 running, 0 waiting");
    await yarn("application", "-kill", applicationId);
    expect((await long).code).toBe(1);
  });

  test("a refresh takes a new file, and refuses a wrong one", async () => {
    const save = (value) =>
      writeFileSync(
        join(cluster.confDir, "capacity-scheduler.xml"),
        `<configuration><property><name>yarn.scheduler.capacity.root.adhoc.state</name><value>${value}</value></property></configuration>`,
      );
    save("asleep");
    expect((await cluster.howdah(["yarn", "rmadmin", "-refreshQueues"])).stderr).toContain(
      "must be running or stopped",
    );
    save("STOPPED");
    await succeeded(cluster.howdah(["hadoop", "mradmin", "-refreshQueues"]));
    expect((await sleep("late", "adhoc", 1, 1)).stderr).toContain("root.adhoc is stopped");
  });

  test("distributed shell passes a command as it is typed, and names what has failed", async () => {
    const command = `echo "$YARN_SHELL_ID $WORD" | awk '{ if (1) {print $1 "<CPS>" $2}}'; [ $YARN_SHELL_ID != 2 ] || { echo no >&2; exit 3; }`;
    const jar = [
      "jar",
      "hadoop-yarn-applications-distributedshell.jar",
      "org.apache.hadoop.yarn.applications.distributedshell.Client",
    ];
    const { code, stderr } = await cluster.howdah([
      "yarn",
      ...jar,
      "-shell_command",
      command,
      "-shell_env",
      "WORD=a$b`c",
      "-num_containers",
      "3",
    ]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/1 of 3 containers have failed.*code 3\..*\nno\n/s)]);
    const logs = await yarn("logs", "-applicationId", /application_\w+/.exec(stderr)[0]);
    expect(logs.match(/^\d<CPS>a\$b`c$/gm)).toHaveLength(3);
  });

  test("a container's input is empty, and what it starts in another process group ends with it", async () => {
    const pidFile = join(cluster.scratch, "stray.pid");
    await yarn("distributedshell", "-shell_command", `cat; set -m; sleep 600 & echo $! > ${pidFile}`);
    const pid = Number(readFileSync(pidFile, "utf8"));
    await until("it has ended", () => processStartMark(pid) === undefined);
  });

  test("a master of one's own runs, as the example shows", async () => {
    for (const name of ["fan-out.ts", "fan-out-master.ts"])
      cpSync(join(repository, "examples", name), join(cluster.scratch, name));
    const { stdout } = await succeeded(cluster.job("fan-out.ts", "Ann", "Bob"));
    expect(stdout).toContain("Greeted 2.");
    expect(
      (await yarn("logs", "-applicationId", /application_\w+/.exec(stdout)[0])).match(/Hello, \w+/g).sort(),
    ).toEqual(["Hello, Ann", "Hello, Bob"]);
  });

  test("containers outlive a restart of their NodeManager, and a graceful decommissioning waits for them", async () => {
    const [starts, gate] = ["starts", "gate"].map((name) => join(cluster.scratch, name));
    const command = `echo >> ${starts}; until [ -e ${gate} ]; do sleep 0.1; done`;
    const running = shell("-appname", "kept", "-nodes", "compute-1", "-num_containers", "2", "-shell_command", command);
    await until("both run", () => existsSync(starts) && readFileSync(starts).length === 2);
    for (const name of ["compute-1", "nodemanager-1"]) await succeeded(cluster.control("restart", name));
    writeFileSync(join(cluster.scratch, "excluded"), "compute-1\n");
    await yarn("rmadmin", "-refreshNodes", "-g", "600", "-server");
    expect(await yarn("node", "-status", "compute-1")).toContain("Node-State : DECOMMISSIONING");
    writeFileSync(gate, "");
    await succeeded(running);
    expect([readFileSync(starts).length, (await reportOf("kept")).attempts]).toEqual([2, 1]);
    await yarn("rmadmin", "-refreshNodes", "-g", "-client");
    expect(await yarn("node", "-list", "-states", "decommissioned")).toMatch(/Total Nodes:1\n.*\n *compute-1:/);
  });
});

describe("under the Fair scheduler", () => {
  const { yarn, shell, sleep, reportOf, awaitContainers } = sharedCluster(
    ["--workers", "2"],
    (scratch) => ({
      "yarn.resourcemanager.scheduler.class":
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler",
      "yarn.scheduler.fair.allocation.file": join(scratch, "fair.xml"),
      "yarn.scheduler.fair.preemption": true,
      "yarn.scheduler.fair.waitTimeBeforeKill": 0,
    }),
    {
      "fair.xml": `<allocations><queue name="prod"><minResources>1536 mb, 3 vcores</minResources>
        <minSharePreemptionTimeout>1</minSharePreemptionTimeout></queue></allocations>`,
    },
  );

  test("preemption restores a minimum share, and the victim gets its containers back", async () => {
    const hog = shell("-appname", "hog", "-queue", "anything", "-num_containers", "5", "-shell_command", "sleep 600");
    await awaitContainers("hog", 6);
    await succeeded(sleep("report", "prod", 2, 100));
    await awaitContainers("hog", 6);
    await yarn("application", "-kill", (await reportOf("hog")).applicationId);
    expect((await hog).stderr).toContain("Killed by");
  });
});

describe("under FIFO", () => {
  const { yarn, sleep, reportOf, awaitContainers } = sharedCluster(["--workers", "1"], () => ({
    "yarn.resourcemanager.scheduler.class": "fifo",
  }));

  test("a later job says why it waits, and ends later", async () => {
    const first = sleep("first", "default", 1000, 500);
    await awaitContainers("first", 3);
    const second = sleep("second", "default", 1, 1);
    await until("it waits", async () => (await reportOf("second"))?.waitingFor.startsWith("its turn"));
    await yarn("application", "-kill", (await reportOf("first")).applicationId);
    await Promise.all([first, succeeded(second)]);
    expect((await reportOf("second")).finishedMs).toBeGreaterThan((await reportOf("first")).finishedMs);
  });
});
