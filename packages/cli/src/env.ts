/** `howdah env` prints shell commands that choose a cluster, and put Hadoop's commands on the PATH. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { siteFileNames } from "@howdah/config";
import { type Address, HowdahError, shellWord } from "@howdah/platform";
import { LocalCluster } from "./cluster/local-cluster";
import { findOnPath, writeCommands } from "./command-files";

interface Choice {
  dir?: string;
  conf?: string;
  gateway?: Address;
}

export async function printEnvironment({ dir, conf, gateway }: Choice): Promise<void> {
  const cluster = conf === undefined && !gateway ? await LocalCluster.open(dir) : undefined;
  const confDirectory = gateway
    ? await (await import("./gateway-client")).saveGatewaySettings(gateway)
    : (cluster?.path("conf") ?? siteDirectory(conf ?? ""));
  const bin = cluster?.path("bin") ?? join(homedir(), ".howdah", "bin");
  writeCommands(bin);

  const otherYarn = findOnPath("yarn");
  if (otherYarn && !existsSync(join(otherYarn, "..", "mapred"))) {
    console.error(`Warning: in this shell, "yarn" is now Hadoop's. The other one is ${otherYarn}.`);
  }
  if (cluster) console.log(`export HOWDAH_CLUSTER_DIR=${shellWord(cluster.directory)}`);
  console.log(`export HADOOP_CONF_DIR=${shellWord(confDirectory)}`);
  console.log(`export PATH=${shellWord(bin)}:"$PATH"`);
}

function siteDirectory(path: string): string {
  if (siteFileNames.some((name) => existsSync(join(path, name)))) return resolve(path);
  throw new HowdahError("notFound", `${resolve(path)} has none of ${siteFileNames.join(", ")}.`);
}
