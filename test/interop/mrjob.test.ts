import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { run, succeeded } from "../support/commands";

let cluster: TestCluster;

beforeAll(async () => {
  cluster = await TestCluster.start();
  // mrjob imports distutils, which Python has only through setuptools since 3.12.
  const install = [
    "python3",
    "-m",
    "pip",
    "install",
    "--quiet",
    "--target",
    "libraries",
    "mrjob==0.7.4",
    "setuptools<80",
  ];
  await succeeded(run(install, { cwd: cluster.scratch }));
  copyFileSync(new URL("most_used.py", import.meta.url), join(cluster.scratch, "most_used.py"));
});
afterAll(() => cluster.destroy());

test("mrjob runs a two-step job with -r hadoop, reads its counters, and leaves nothing", async () => {
  writeFileSync(join(cluster.scratch, "text"), "pear fig plum\nfig pear\nfig é\n");
  const { stdout, stderr } = await succeeded(
    cluster.shell(
      'export PYTHONPATH=$PWD/libraries; python3 most_used.py -r hadoop --no-conf --cmdenv "PYTHONPATH=$PYTHONPATH" text',
    ),
  );
  expect(stdout).toBe('"fig"\t3\n"pear"\t2\n');
  expect(stderr).toMatch(/Running step 1 of 2.*\n\tMine\n\t\tLines=3\n.*Running step 2 of 2/s);
  expect((await cluster.dfs("-ls", "tmp/mrjob")).stdout).toBe("");
});
