import { execFile, spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { systemCode } from "../errors";
import type { Processes } from "../processes";

const couldNotStartExitCode = 127;
const killedExitCode = 137;
const adoptedPollMs = 200;

export const nodeProcesses: Processes = {
  environment: process.env,
  id: process.pid,
  markOf: ({ id }) => (id === undefined ? "" : `${id} ${processStartMark(id)}`),
  adopt(mark) {
    const id = Number.parseInt(mark, 10);
    const isRunning = (): boolean => id > 1 && mark === `${id} ${processStartMark(id) ?? ""}`;
    if (!isRunning()) return undefined;
    let hasExited = false;
    // Only a parent can wait for a process.
    const awaitExit = async (): Promise<number> => {
      while (isRunning()) await sleep(adoptedPollMs);
      signalIfThere(-id, "SIGKILL");
      killSession(id);
      hasExited = true;
      return killedExitCode;
    };
    return { id, exited: awaitExit(), writeInput() {}, signal: (name) => void (hasExited || signalIfThere(-id, name)) };
  },
  async residentBytes(groups) {
    const ids = groups.map(({ id }) => id);
    const sizes = process.platform === "linux" ? sizesFromProc(ids) : await sizesFromPs();
    return ids.map((id) => sizes.reduce((sum, { group, kibibytes }) => sum + (group === id ? 1024 * kibibytes : 0), 0));
  },
  startGroup([program = "", ...args], { directory, environment, account }) {
    const child = spawn(program, args, {
      cwd: directory,
      env: environment,
      ...account,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    // A child that has gone is reported by `exited`.
    child.stdin.on("error", () => child.stdin.destroy());
    child.once("exit", () => killSession(child.pid));
    return {
      id: child.pid,
      exited: new Promise((resolve) => {
        child.once("error", () => resolve(couldNotStartExitCode));
        child.once("exit", (code, signal) => resolve(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
      }),
      writeInput: (text) => void child.stdin.write(text),
      signal(name) {
        if (child.pid !== undefined) signalIfThere(-child.pid, name);
      },
    };
  },
};

/** When the process started, which tells it from a later one with the same pid. Undefined if it is not running. */
export function processStartMark(pid: number): string | undefined {
  const { state, started } = ask(pid);
  return state === undefined || state.startsWith("Z") ? undefined : started;
}

export function isPaused(pid: number): boolean {
  return ask(pid).state?.startsWith("T") ?? false;
}

const ask = process.platform === "linux" ? askProc : askPs;

// Slim Linux images have no ps.
function askProc(pid: number): { state?: string; started?: string } {
  const fields = statFields(pid);
  if (fields.length < 20) return {};
  const boot = readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim();
  // The first thread turns zombie while the others still hold the process's locks and ports.
  const hasOtherThreads = Number(fields[17]) > 1;
  return { state: hasOtherThreads && fields[0] === "Z" ? "R" : fields[0], started: `${boot}/${fields[19]}` };
}

/** Kills a process and all that it has started, as far as their parents still live to show it. */
export function killTree(root: number): void {
  const pairs =
    process.platform === "linux"
      ? allPids().map((pid) => [pid, Number(statFields(pid)[1])])
      : [...String(spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="]).stdout).matchAll(/(\d+) +(\d+)/g)].map(
          ([, pid, parent]) => [Number(pid), Number(parent)],
        );
  const tree = new Set([root]);
  for (const member of tree) {
    for (const [pid = 0, parent] of pairs) if (parent === member) tree.add(pid);
    signalIfThere(member, "SIGKILL");
  }
}

/** Commands such as `timeout` make a process group of their own. Only Linux shows which session a process is in. */
function killSession(leader: number | undefined): void {
  if (process.platform !== "linux") return;
  for (const pid of allPids()) if (sessionOf(pid) === leader) signalIfThere(pid, "SIGKILL");
}

/** Even a process that has left its session keeps its group id. Only Linux shows it. */
export function killByGroupId(gid: number): void {
  if (process.platform !== "linux") return;
  const isMember = (pid: number): boolean => RegExp(`^Gid:\\s+${gid}\\s`, "m").test(readProc(pid, "status"));
  // One may start another between the look and the kill.
  for (const killed = new Set<number>(); ; ) {
    const found = allPids().filter((pid) => !killed.has(pid) && isMember(pid));
    if (found.length === 0) return;
    for (const pid of found) {
      signalIfThere(pid, "SIGKILL");
      killed.add(pid);
    }
  }
}

function sessionOf(pid: number): number {
  return Number(statFields(pid)[3]);
}

function signalIfThere(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    // macOS answers EPERM for a group in which only zombies are left.
    if (systemCode(error) !== "ESRCH" && systemCode(error) !== "EPERM") throw error;
  }
}

function allPids(): number[] {
  return readdirSync("/proc").map(Number).filter(Number.isInteger);
}

type Size = { group: number; kibibytes: number };

function sizesFromProc(groups: unknown[]): Size[] {
  return allPids().flatMap((pid) => {
    const group = sessionOf(pid);
    if (!groups.includes(group)) return [];
    return { group, kibibytes: Number(/^VmRSS:\s+(\d+)/m.exec(readProc(pid, "status"))?.[1] ?? 0) };
  });
}

async function sizesFromPs(): Promise<Size[]> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pgid=", "-o", "rss="]);
  return [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, group, size]) => ({
    group: Number(group),
    kibibytes: Number(size),
  }));
}

/** Those after the command's name, which may hold anything. */
function statFields(pid: number): string[] {
  const stat = readProc(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Empty for a process that is gone, or is hidden from this one. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch (error) {
    if (["ENOENT", "ESRCH", "EPERM", "EACCES"].includes(systemCode(error) ?? "")) return "";
    throw error;
  }
}

function askPs(pid: number): { state?: string; started?: string } {
  const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
  const { stdout } = spawnSync("ps", ["-o", "state=", "-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env });
  const [, state, started] = /^\s*(\S+)\s+(.*\S)/.exec(stdout) ?? [];
  return { state, started };
}
