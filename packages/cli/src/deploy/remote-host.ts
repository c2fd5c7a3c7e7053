/**
 * A deployment's directory on one host:
 *
 *   state.json       its revisions, and who else is in the cluster
 *   releases/ID/     copies of Howdah
 *   settings/ID/     site files
 *   bin/  conf       the commands and the settings of its newest revision
 *   security/        its certificates and, on a NameNode's host, the authority's key
 *   data/  logs/  run/
 *
 * ~/.howdah/deployments/NAME is a link to it, by which it is found after the inventory has named another.
 */
import { posix } from "node:path";
import { formatManifest, parseManifest, type Role, shellWord } from "@howdah/platform";
import { hadoopCommands } from "../installation";
import { outputOf, runProgram } from "../programs";
import { commandLine, overSsh } from "../ssh";
import type { Inventory, Member } from "./inventory";
import type { Answer } from "./probe-session";
import type { Release } from "./release";

const format = { name: "deployment", version: 1 };

export const deploymentEntries = [
  "state.json",
  "releases",
  "settings",
  "bin",
  "conf",
  "security",
  "data",
  "logs",
  "run",
];

export interface Revision {
  /** The same on all hosts that one `up` has changed. */
  number: number;
  release: string;
  settings: string;
  nodePath: string;
  /** Where the masters are, and where this host stores things. No rollback may change that. */
  layout: string;
  dataDirectories: string[];
  journalDirectory: string;
  isSecure?: boolean;
  /** Those of its NodeManager, if that is root. */
  directoriesOfRoot?: string[];
}

interface State {
  name: string;
  /** What `members` calls this host. */
  host: string;
  /** How often the members have been written, by which the newest list is known. */
  changes: number;
  members: Member[];
  /** The newest is last. */
  revisions: Revision[];
}

export class RemoteHost {
  readonly name: string;
  readonly state: State;

  constructor(
    readonly inventory: Inventory,
    /** As the inventory has it now. One that has left it has no roles. */
    readonly member: Member,
    readonly facts: Answer<"facts">,
  ) {
    this.name = member.name;
    this.state = facts.state
      ? parseManifest(Buffer.from(facts.state), `${this.path("state.json")} on ${this.name}`, format)
      : { name: inventory.name, host: this.name, changes: 0, members: [], revisions: [] };
  }

  get revision(): Revision | undefined {
    return this.state.revisions.at(-1);
  }

  /** Those that a NodeManager has used as root, in any revision that it remembers. */
  get directoriesOfRoot(): string[] {
    return [...new Set(this.state.revisions.flatMap(({ directoriesOfRoot }) => directoriesOfRoot ?? []))];
  }

  path(...names: string[]): string {
    return posix.join(this.facts.root, ...names);
  }

  /** Gives its output. The script stops at the first command that fails. */
  run(script: string, input?: string | Buffer): Promise<string> {
    const command = overSsh(this.member.destination, this.inventory.sshOptions, `set -e; umask 022\n${script}`);
    return outputOf(runProgram(command, { input }), this.name);
  }

  /** The variables and the words that run `howdah` of a revision. */
  launcher({ release, settings, nodePath }: Revision): { variables: Record<string, string>; command: string[] } {
    return {
      variables: { HADOOP_CONF_DIR: this.path("settings", settings) },
      command: [nodePath, this.path("releases", release, "bin/howdah.js")],
    };
  }

  /** Gives its output. It runs as the daemons' user, who is HDFS's superuser. */
  howdah(...args: string[]): Promise<string> {
    return this.run(commandLine(this.path("bin/howdah"), ...args));
  }

  /** Returns whether it had to be sent. */
  async install(release: Release): Promise<boolean> {
    const [target, draft] = [release.id, `${release.id}.tmp`].map((name) => shellWord(this.path("releases", name)));
    if ((await this.run(`[ ! -d ${target} ] || echo howdah-present`)).includes("howdah-present")) return false;
    const path = `PATH=${shellWord(posix.dirname(this.facts.nodePath))}:$PATH`;
    // The libraries with native code were built for this machine.
    const refetch = `rm -r node_modules; ${path} npm install --omit=dev --ignore-scripts --no-audit --no-fund`;
    const unpack = `rm -rf ${draft}; mkdir -p ${draft}; cd ${draft}; tar -xzf - --no-same-owner`;
    const steps = [
      unpack,
      ...(this.facts.platform === release.platform ? [] : [refetch]),
      `sync; mv ${draft} ${target}`,
    ];
    await this.run(steps.join("\n"), await release.archive());
    return true;
  }

  async writeSettings(id: string, files: [name: string, content: string][]): Promise<void> {
    await this.write(files.map(([name, content]) => ({ path: this.path("settings", id, name), content })));
  }

  /** Stores the state, and points the commands at the newest revision. */
  async save(): Promise<void> {
    const { revision } = this;
    this.state.host = this.name;
    const state = { path: this.path("state.json"), content: String(formatManifest(format, this.state, 2)) };
    if (!revision) return this.write([state]);
    const { command } = this.launcher(revision);
    const scripts = ["howdah", ...hadoopCommands].map((name) => {
      const words = commandLine(...command, ...(name === "howdah" ? [] : [name]));
      const content = `#!/bin/sh\nexport HADOOP_CONF_DIR=${shellWord(this.path("conf"))}\nexec ${words} "$@"\n`;
      return { path: this.path("bin", name), content, mode: "755" };
    });
    const links = `${commandLine("ln", "-sfn", `settings/${revision.settings}`, this.path("conf"))}
      mkdir -p ~/.howdah/deployments && ln -sfn ${shellWord(this.facts.root)} ~/.howdah/deployments/${this.state.name} || true`;
    await this.write([...scripts, { path: this.path("bin/hadoop-streaming.jar"), content: "" }, state], links);
  }

  /** Removes the releases and the settings that none of its revisions names. */
  async prune(): Promise<void> {
    const removal = (directory: string, idOf: (revision: Revision) => string): string => {
      const sparing = this.state.revisions.flatMap((revision) => ["!", "-name", idOf(revision)]);
      const entries = ["find", this.path(directory), "-mindepth", "1", "-maxdepth", "1", ...sparing];
      return commandLine(...entries, "-exec", "rm", "-rf", "{}", "+");
    };
    const steps = [removal("releases", ({ release }) => release), removal("settings", ({ settings }) => settings)];
    await this.run(steps.join("\n"));
  }

  /** What it was last told to run, which may differ from what the inventory says now. */
  get formerRoles(): Role[] {
    return this.state.members.find(({ name }) => name === this.name)?.roles ?? [];
  }

  /** The script goes in by standard input, so that no secret shows in a list of processes. */
  async write(files: { path: string; content: string; mode?: string }[], lastStep = ""): Promise<void> {
    const steps = files.map(({ path, content, mode = "644" }) => {
      const [directory, draft] = [posix.dirname(path), `${path}.tmp`];
      const writing = `rm -f ${shellWord(draft)}; (umask 077; ${commandLine("printf", "%s", content)} > ${shellWord(draft)})`;
      return [
        commandLine("mkdir", "-p", directory),
        writing,
        commandLine("chmod", mode, draft),
        commandLine("mv", draft, path),
      ];
    });
    await this.run("sh -e", `${[...steps.flat(), lastStep].join("\n")}\n`);
  }
}
