/** Every release must open what an earlier one's masters left. fixtures/make-ha.ts wrote it. */
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { repository, succeeded } from "../support/commands";

const fixtures = join(repository, "test/fixtures");
const names = readdirSync(fixtures).filter((name) => name.startsWith("masters-"));

async function startOn(fixture: string, ...options: string[]): Promise<TestCluster> {
  const cluster = await TestCluster.start("--workers", "1", ...options);
  onTestFinished(() => cluster.destroy());
  await succeeded(cluster.control("stop"));
  for (const entry of ["data", "logs"]) rmSync(join(cluster.directory, entry), { recursive: true });
  cpSync(join(fixtures, fixture), join(cluster.directory, "data"), { recursive: true });
  await succeeded(cluster.control("start"));
  const { stdout } = await cluster.howdah(["yarn", "application", "-list", "-appStates", "ALL"]);
  expect(stdout).toMatch(/kept\s+MAPREDUCE\s+ann\s.*FINISHED\s+SUCCEEDED/);
  return cluster;
}

test.each(names)("NameNodes and ResourceManagers start on the images and journals of %s", async (name) => {
  const cluster = await startOn(`${name}/ha`, "--ha");
  await succeeded(cluster.dfs("-mv", "/tmp/in-image", "/tmp/in-journal"));
  expect((await cluster.control("logs")).stdout).not.toMatch(/given up|Formatting/);
});

test.each(names)("a lone ResourceManager starts on the state of %s, until that is formatted", async (name) => {
  const cluster = await startOn(`${name}/lone`);
  const format = () => cluster.howdah(["yarn", "resourcemanager", "-format-state-store"]);
  expect((await format()).code).toBe(1);
  await succeeded(cluster.control("kill", "resourcemanager"));
  await succeeded(format());
  await succeeded(cluster.control("restart", "resourcemanager"));
  expect((await cluster.howdah(["yarn", "application", "-list", "-appStates", "ALL"])).stdout).not.toContain("kept");
});
