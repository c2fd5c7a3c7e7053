import { expect, onTestFinished, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { succeeded } from "../support/commands";

test.each([
  ["plain", []],
  ["secure", ["--secure"]],
])("a %s cluster with standbys passes ten minutes of chaos", async (_, options) => {
  const cluster = await TestCluster.start("--ha", "--workers", "4", "--racks", "2", ...options);
  onTestFinished(() => cluster.destroy());
  const { stdout } = await succeeded(
    cluster.howdah(["chaos", "--dir", cluster.directory, "--duration", "10m", "--seed", "1"]),
  );
  for (const deed of ["Killing", "Pausing", "Restarting", "Corrupting", "Failing a disk", "Verdict: PASSED"])
    expect(stdout).toContain(deed);
  expect((await succeeded(cluster.hdfs("fsck", "/"))).stdout).toContain("HEALTHY");
});
