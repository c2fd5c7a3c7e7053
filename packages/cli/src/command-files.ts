/** The small scripts that are `hadoop`, `hdfs` and the rest on the PATH. */
import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { shellWord } from "@howdah/platform";
import { clusterScripts, commandScript, hadoopCommands } from "./installation";

/** They are written anew each time, so that they run this copy of Howdah. */
export function writeCommands(bin: string): void {
  mkdirSync(bin, { recursive: true });
  // A shell remembers where it found a command, so one that works is not replaced by one that `destroy` removes.
  const installed = findOnPath("howdah");
  const isInstalled = installed !== undefined && realpathSync(installed) === commandScript;
  for (const command of [...(isInstalled ? [] : ["howdah"]), ...hadoopCommands, ...clusterScripts]) {
    const words = [process.execPath, commandScript, ...(command === "howdah" ? [] : [command])].map(shellWord);
    const draft = join(bin, `${command}.${process.pid}`);
    writeFileSync(draft, `#!/bin/sh\nexec ${words.join(" ")} "$@"\n`, { mode: 0o755 });
    renameSync(draft, join(bin, command));
  }
  // Tools such as mrjob look for this file near `hadoop`. Only its name matters.
  writeFileSync(join(bin, "hadoop-streaming.jar"), "");
}

export function findOnPath(command: string): string | undefined {
  return process.env.PATH?.split(delimiter)
    .map((entry) => join(entry, command))
    .find(existsSync);
}
