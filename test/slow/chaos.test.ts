import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { howdahScript, succeeded, until } from "../support/commands";

let cluster: TestCluster;

beforeAll(async () => {
  cluster = await TestCluster.start("--ha", "--secure");
});
afterAll(() => cluster.destroy());

const chaos = (...args) => cluster.howdah(["chaos", ...args, "--dir", cluster.directory]);

test.each([
  [["kill", "namenode", "--duration", "8s"], /Killing namenode-(\d).*namenode-(?!\1)\d is active/s],
  [["corrupt", "datanode-2"], /Corrupting (blk_\d+) .*\1 is damaged on worker-2/s],
  [["fail-disk", "datanode-3", "--duration", "3s"], /Failing a disk of datanode-3.*worker-3 at \S+ joined/s],
])("%j is narrated, and survived", async (args, story) => {
  const { stdout } = await succeeded(chaos(...args));
  expect(stdout).toMatch(story);
  expect(stdout).toMatch(/Whole again.*Verdict: PASSED.*Faults: 1\..*Valid terasorts: [1-9]/s);
  expect((await cluster.dfs("-ls", "/tmp")).stdout).not.toContain("chaos");
});

test("it strikes nothing that it was not asked to, and no cluster that is hurt already", async () => {
  expect((await chaos("corrupt", "namenode-1")).stderr).toContain(
    'corrupt cannot strike "namenode-1", but only datanode-1',
  );
  expect((await chaos("restart", "--duration", "5s")).stderr).toContain("restart has no --duration");
  await cluster.control("pause", "journalnode-2");
  expect((await chaos()).stderr).toContain("Not up: journalnode-2.");
  await cluster.control("resume", "journalnode-2");
});

test("Ctrl-C undoes the fault, and is no pass", async () => {
  const args = ["chaos", "kill", "datanode-1", "--duration", "5m", "--dir", cluster.directory];
  const command = spawn(process.execPath, [howdahScript, ...args]);
  let story = "";
  command.stdout.on("data", (piece) => {
    story += piece;
  });
  await until("it has struck", () => story.includes("Killing"));
  command.kill("SIGINT");
  expect(await once(command, "close")).toEqual([130, null]);
  expect(story).toContain("Verdict: INTERRUPTED");
  expect((await cluster.daemon("datanode-1")).running).toBe(true);
});

test("the verdict fails when every replica of a block is destroyed", async () => {
  const { code, stdout } = await chaos("destroy-block");
  expect(stdout).toMatch(/Removing all 3 replicas of (blk_\d+).*Verdict: FAILED.*Could not obtain \1/s);
  expect(code).toBe(1);
});
