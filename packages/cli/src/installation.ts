/** Where the parts of this copy of Howdah are. The build puts every module directly in dist/. */
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const inPackage = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const commandScript = inPackage("bin/howdah.js");
export const runnerScript = inPackage("dist/runner.js");
export const unpackerScript = inPackage("dist/unpacker.js");

export function bundledJobPath(name: string): string {
  return inPackage(`dist/jobs/${name}.mjs`);
}

export function version(): string {
  return JSON.parse(readFileSync(inPackage("package.json"), "utf8")).version;
}

export const hadoopCommands = ["hadoop", "hdfs", "yarn", "mapred"] as const;

export type HadoopCommand = (typeof hadoopCommands)[number];

export function isHadoopCommand(word: string): word is HadoopCommand {
  return hadoopCommands.some((command) => command === word);
}

export const clusterScripts = [
  "start-dfs.sh",
  "stop-dfs.sh",
  "start-yarn.sh",
  "stop-yarn.sh",
  "start-all.sh",
  "stop-all.sh",
  "start-balancer.sh",
  "stop-balancer.sh",
] as const;

/** Tells a daemon in the background which file its output goes to. */
export const logFileVariable = "HOWDAH_LOG_FILE";

export const daemonActions = ["start", "stop", "status"] as const;

export type DaemonAction = (typeof daemonActions)[number];
