/** Runs the commands of docs/jobs.md, in order, and holds them to the output that it shows. */
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestCluster } from "./support/cluster";
import { repository, succeeded } from "./support/commands";

const guide = readFileSync(join(repository, "docs/jobs.md"), "utf8");
const blocks = [...guide.matchAll(/```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?/gs)].map(([, script, shown]) => [
  script.split("\n")[0],
  script,
  shown,
]);

let cluster: TestCluster;

beforeAll(async () => {
  cluster = await TestCluster.start("--workers", "2");
  cpSync(join(repository, "examples"), join(cluster.scratch, "examples"), { recursive: true });
  mkdirSync(join(cluster.scratch, "node_modules"));
  symlinkSync(repository, join(cluster.scratch, "node_modules/howdah"));
});
afterAll(() => cluster.destroy());

test.each(blocks)("%s", async (_, script, shown) => {
  const { stdout } = await succeeded(cluster.shell(script));
  // Three dots stand for what differs from run to run.
  const pattern = (shown ?? "...").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\\\.\\\.\\\.\n?/g, ".*");
  expect(stdout).toMatch(RegExp(`^${pattern}$`, "s"));
});
