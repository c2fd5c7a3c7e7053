/** The daemons of a local cluster as processes. A pid is trusted only together with the moment it started. */
import { spawn } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HowdahError, systemCode } from "@howdah/platform";
import { processStartMark } from "@howdah/platform/node";
import type { StartReport } from "../daemon/run-daemon";
import { heapOptions } from "../environment-files";
import { commandScript } from "../installation";
import type { LocalCluster, LocalDaemon } from "./local-cluster";

const stopGraceMs = 10_000;
const pollMs = 10;

export function processOf(cluster: LocalCluster, daemon: LocalDaemon): { pid: number | null; running: boolean } {
  const path = cluster.pidPath(daemon);
  const [, pid, mark] = /^(\d+)\n(.+)/.exec(existsSync(path) ? readFileSync(path, "utf8") : "") ?? [];
  return pid === undefined
    ? { pid: null, running: false }
    : { pid: Number(pid), running: processStartMark(Number(pid)) === mark };
}

/** Resolves once the daemon does its job. */
export function launch(cluster: LocalCluster, daemon: LocalDaemon): Promise<void> {
  const { name, role, own } = daemon;
  const options = Object.entries(own).flatMap(([setting, value]) => ["-D", `${setting}=${value}`]);
  const variables = { ...process.env, ...cluster.variables };
  const nodeOptions = heapOptions(variables);
  const [logPath, pidPath] = [cluster.logPath(daemon), cluster.pidPath(daemon)];
  for (const path of [logPath, pidPath]) mkdirSync(dirname(path), { recursive: true });
  const log = openSync(logPath, "a");
  const child = spawn(
    process.execPath,
    [...nodeOptions, commandScript, "daemon", role, ...(role === "namenode" ? ["--format-if-empty"] : []), ...options],
    {
      cwd: cluster.directory,
      env: {
        ...process.env,
        HADOOP_CONF_DIR: cluster.path("conf"),
        // By default glibc keeps a pool of freed memory for each of Node's threads.
        MALLOC_ARENA_MAX: variables.MALLOC_ARENA_MAX ?? "1",
      },
      detached: true,
      stdio: ["ignore", log, log, "ipc"],
    },
  );
  closeSync(log);
  if (child.pid !== undefined) {
    writeFileSync(`${pidPath}.tmp`, `${child.pid}\n${processStartMark(child.pid)}\n`);
    renameSync(`${pidPath}.tmp`, pidPath);
    publishPid(cluster, daemon, child.pid);
  }
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void => reject(new HowdahError("ioFailure", `${name} could not start: ${reason}`));
    child.once("message", ({ failure }: StartReport) => (failure === undefined ? resolve() : fail(failure)));
    child.once("error", (error) => fail(error.message));
    child.once("close", (code, signal) =>
      fail(`it ended with ${signal ?? `code ${code}`}. Its log ends:\n${readFileSync(logPath, "utf8").slice(-1000)}`),
    );
  });
}

/** HADOOP_PID_DIR gets a copy, for other tools. The cluster's own stays where every later command can find it. */
function publishPid({ directory, variables }: LocalCluster, { name }: LocalDaemon, pid: number): void {
  if (!variables.HADOOP_PID_DIR) return;
  const path = resolve(directory, variables.HADOOP_PID_DIR, `hadoop-${userInfo().username}-${name}.pid`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${pid}\n`);
}

/** Returns whether it was running. */
export function signal(cluster: LocalCluster, daemon: LocalDaemon, name: NodeJS.Signals): boolean {
  const { pid, running } = processOf(cluster, daemon);
  try {
    return pid !== null && running && process.kill(pid, name);
  } catch (error) {
    if (systemCode(error) === "ESRCH") return false;
    throw error;
  }
}

/** Resolves when they have all ended. Those that outlast their grace are killed. */
export async function terminate(cluster: LocalCluster, daemons: LocalDaemon[], graceMs = stopGraceMs): Promise<void> {
  for (const name of graceMs > 0 ? (["SIGTERM", "SIGCONT"] as const) : [])
    for (const daemon of daemons) signal(cluster, daemon, name);
  const deadline = performance.now() + graceMs;
  for (const daemon of daemons) {
    while (processOf(cluster, daemon).running) {
      if (performance.now() >= deadline) signal(cluster, daemon, "SIGKILL");
      await sleep(pollMs);
    }
  }
}
