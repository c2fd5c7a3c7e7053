import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellWord } from "@howdah/platform";
import { commandScript, hadoopCommands } from "../installation";
import { LocalCluster } from "./local-cluster";

/** Prints shell commands. The scripts are written anew each time, so that they run this copy of Howdah. */
export async function printEnvironment(directory: string | undefined): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const bin = cluster.path("bin");
  mkdirSync(bin, { recursive: true });
  // A shell remembers where it found a command, so one that works is not replaced by one that `destroy` removes.
  const installed = findOnPath("howdah");
  const isInstalled = installed !== undefined && realpathSync(installed) === commandScript;
  for (const command of [...(isInstalled ? [] : ["howdah"]), ...hadoopCommands]) {
    const words = [process.execPath, commandScript, ...(command === "howdah" ? [] : [command])].map(shellWord);
    const draft = join(bin, `${command}.${process.pid}`);
    writeFileSync(draft, `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, { mode: 0o755 });
    renameSync(draft, join(bin, command));
  }

  // Tools such as mrjob look for this file near `hadoop`. Only its name matters.
  writeFileSync(join(bin, "hadoop-streaming.jar"), "");

  const otherYarn = findOnPath("yarn");
  if (otherYarn && !existsSync(join(otherYarn, "..", "mapred"))) {
    console.error(`Warning: in this shell, "yarn" is now Hadoop's. The other one is ${otherYarn}.`);
  }
  console.log(`export HOWDAH_CLUSTER_DIR=${shellWord(cluster.directory)}`);
  console.log(`export HADOOP_CONF_DIR=${shellWord(cluster.path("conf"))}`);
  console.log(`export PATH=${shellWord(bin)}:"$PATH"`);
}

function findOnPath(command: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((entry) => join(entry, command))
    .find(existsSync);
}
