/** A host's daemons: units where it has systemd and this user may add some, and otherwise processes in the background. */
import { setTimeout as sleep } from "node:timers/promises";
import { HowdahError, type Role, shellWord } from "@howdah/platform";
import { commandLine } from "../ssh";
import type { RemoteHost, Revision } from "./remote-host";
import { formatUnit, unitName } from "./units";

export interface ServiceState {
  role: Role;
  isRunning: boolean;
  /** It was started from the host's newest revision. */
  isCurrent: boolean;
  problem: string | undefined;
}

const readyLimitMs = 300_000;
const noticeableWaitMs = 10_000;
const pollMs = 500;

export function usesSystemd({ facts }: RemoteHost): boolean {
  return facts.hasSystemd && (facts.isRoot || facts.hasSudo);
}

export class Service {
  readonly title: string;
  private readonly unit: string;
  private readonly sudo: string;
  /** It says which revision the daemon was started from. */
  private readonly markPath: string;
  private readonly healthPath: string;

  constructor(
    readonly host: RemoteHost,
    readonly role: Role,
  ) {
    this.title = `${role} on ${host.name}`;
    this.unit = unitName(host.inventory.name, role);
    this.sudo = host.facts.isRoot ? "" : "sudo -n ";
    this.markPath = shellWord(host.path("run", `${role}.revision`));
    this.healthPath = shellWord(host.path("run/health", role));
  }

  async state(): Promise<ServiceState> {
    const { host, role } = this;
    if (!host.revision) return { role, isRunning: false, isCurrent: false, problem: undefined };
    const test = usesSystemd(host) ? `systemctl is-active ${this.unit}` : this.inBackground("status");
    const output = await host.run(`if ${test} >/dev/null; then echo howdah-running; fi
      sed 's/^/howdah-revision /' ${this.markPath} 2>/dev/null || true
      find ${this.healthPath} -mmin -1 -exec sed 's/^/howdah-health /' {} + 2>/dev/null || true`);
    const [health = "It has not said how it is.", mark] = ["health", "revision"].map(
      (key) => RegExp(`howdah-${key} (.*)`).exec(output)?.[1],
    );
    return {
      role,
      isRunning: output.includes("howdah-running"),
      isCurrent: mark === markOf(host.revision),
      problem: health === "ready" ? undefined : health,
    };
  }

  async start(): Promise<void> {
    const { host, sudo, unit } = this;
    // A NodeManager that is root must not be the one to make what the others need.
    const shared = [
      host.path("run/health"),
      host.path("logs"),
      host.path("data"),
      ...(host.member.roles.includes("datanode") ? this.revision.dataDirectories : []),
    ];
    const leftByRoot = [...host.directoriesOfRoot, host.path("logs"), host.path("run")];
    const reclaiming =
      this.wasRoot && !this.isRoot ? sudo + commandLine("chown", "-fhR", host.facts.user, ...leftByRoot) : ":";
    const preparing = `${commandLine("mkdir", "-p", ...shared)} || true; ${reclaiming} || true; rm -f ${this.healthPath}
      echo ${shellWord(markOf(this.revision))} > ${this.markPath}`;
    if (!usesSystemd(host)) return void (await host.run(`${preparing}\n${this.inBackground("start")}`));
    const script = `${preparing}
      ${sudo}tee /etc/systemd/system/${unit} >/dev/null
      ${sudo}systemctl daemon-reload
      ${sudo}systemctl enable --quiet ${unit}
      ${sudo}systemctl restart ${unit}`;
    await host.run(script, this.unitFile);
  }

  /** It does not come back with its host. Its unit also ends the containers that a crash has left. */
  async stop(): Promise<void> {
    const { host, sudo, unit } = this;
    if (!host.revision) return;
    await this.end(`${sudo}systemctl stop ${unit}; ${sudo}systemctl kill -s KILL ${unit} 2>/dev/null || true`);
  }

  /** A NodeManager that is asked to stop takes its containers and their output with it, so it is killed instead. */
  async restart(): Promise<void> {
    const { host, sudo, unit } = this;
    if (this.successorCanAdopt) {
      const pidFile = shellWord(host.path("run/hadoop-howdah-nodemanager.pid"));
      const killing = `${this.wasRoot ? sudo : ""}kill -KILL "$(cat ${pidFile})"`;
      await host.run(`if ${this.inBackground("status")} >/dev/null; then ${killing}; fi`);
      await this.end(`${sudo}systemctl kill --kill-who=main -s KILL ${unit} || true`);
    } else await this.stop();
    await this.start();
  }

  async awaitReady(tell: (news: string) => void): Promise<void> {
    const startedMs = performance.now();
    for (let told = ""; ; await sleep(pollMs)) {
      const { isRunning, problem } = await this.state();
      if (!isRunning)
        throw new HowdahError("ioFailure", `The ${this.title} has stopped. Its log ends:\n${await this.lastWords()}`);
      if (!problem) return;
      const waitedMs = performance.now() - startedMs;
      if (waitedMs > readyLimitMs)
        throw new HowdahError(
          "timedOut",
          `The ${this.title} is not ready after ${readyLimitMs / 60_000} minutes: ${problem}`,
        );
      if (waitedMs < noticeableWaitMs || problem === told) continue;
      tell(`Waiting for the ${this.title}: ${problem}`);
      told = problem;
    }
  }

  get unitFile(): string {
    const { host, role, revision } = this;
    const { variables, command } = this.launcher;
    const directories = [host.facts.root, ...(role === "datanode" ? revision.dataDirectories : [])];
    return formatUnit({
      cluster: host.inventory.name,
      role,
      user: this.isRoot ? "root" : host.facts.user,
      command,
      variables,
      directories,
    });
  }

  /** Whichever way it was started. */
  private async end(ofUnit: string): Promise<void> {
    const { host, sudo, unit } = this;
    const file = `/etc/systemd/system/${unit}`;
    const asUnit = `if [ -e ${file} ]; then ${ofUnit}; ${sudo}systemctl disable --quiet --now ${unit}; ${sudo}rm ${file}; fi`;
    await host.run([...(host.facts.hasSystemd ? [asUnit] : []), this.inBackground("stop")].join("\n"));
  }

  /** It must have the same directories, and the same account. */
  private get successorCanAdopt(): boolean {
    const places = this.host.state.revisions.map(({ layout, directoriesOfRoot }) => `${layout} ${directoriesOfRoot}`);
    return this.role === "nodemanager" && new Set(places).size === 1;
  }

  private get isRoot(): boolean {
    return this.role === "nodemanager" && this.revision.directoriesOfRoot !== undefined;
  }

  /** The one that runs, or has left files, may be of an earlier revision. */
  private get wasRoot(): boolean {
    return this.role === "nodemanager" && this.host.facts.hasSudo && this.host.directoriesOfRoot.length > 0;
  }

  private get revision(): Revision {
    return this.host.revision as Revision;
  }

  private get launcher(): { variables: Record<string, string>; command: string[] } {
    const { host, role } = this;
    const { variables, command } = host.launcher(this.revision);
    // With JournalNodes to ask, a NameNode can tell a new cluster from a lost disk.
    const mayFormat = role === "namenode" && host.state.members.some(({ roles }) => roles.includes("journalnode"));
    return {
      variables: { ...variables, HOWDAH_HEALTH_DIR: host.path("run/health"), MALLOC_ARENA_MAX: "1" },
      command: [...command, "daemon", role, ...(mayFormat ? ["--format-if-empty"] : [])],
    };
  }

  private inBackground(action: string): string {
    const { variables, command } = this.launcher;
    const places = {
      HADOOP_PID_DIR: this.host.path("run"),
      HADOOP_LOG_DIR: this.host.path("logs"),
      HADOOP_IDENT_STRING: "howdah",
    };
    const assignments = Object.entries({ ...variables, ...places }).map((entry) => entry.join("="));
    return (
      ((action === "start" ? this.isRoot : this.wasRoot) ? this.sudo : "") +
      commandLine("env", ...assignments, ...command, "--background", action)
    );
  }

  private lastWords(): Promise<string> {
    const { host, role, sudo, unit } = this;
    const logs = `${shellWord(host.path("logs"))}/hadoop-howdah-${role}-*.log`;
    return host.run(usesSystemd(host) ? `${sudo}journalctl --no-pager -o cat -n 8 -u ${unit}` : `tail -n 5 ${logs}`);
  }
}

function markOf({ release, settings, nodePath }: Revision): string {
  return `${release} ${settings} ${nodePath}`;
}
