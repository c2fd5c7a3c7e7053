/**
 * Machines made of Linux namespaces, each with its own network, name, processes and /srv, and a real sshd.
 * They hang on a bridge in one more namespace, which stands for the user's laptop. All of it ends with this process.
 */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type Outcome, run, scratchDirectory, succeeded } from "./commands";

const uid = 1500;

export class Hosts {
  readonly scratch = scratchDirectory();
  readonly sshOptions = ["-F", join(this.scratch, "ssh_config")];
  /** Where every host has Node. */
  readonly node = "/srv/node";
  private readonly machines = new Map<string, ChildProcessWithoutNullStreams>();

  static async create(names: string[]): Promise<Hosts> {
    if (process.getuid?.() !== 0) throw new Error("These tests make network namespaces, which takes root.");
    const hosts = new Hosts(names);
    await hosts.writeFiles();
    await hosts.boot(
      "laptop",
      [],
      "ip link add hub type bridge; ip address add 10.77.0.1/24 dev hub; ip link set hub up",
    );
    await Promise.all(names.map((name) => hosts.add(name)));
    return hosts;
  }

  private constructor(private readonly names: string[]) {}

  /** The command, as it runs on the laptop. */
  fromLaptop(command: string[]): string[] {
    const target = String(this.machines.get("laptop")?.pid);
    return ["nsenter", "--target", target, "--net", "--mount", "env", "--chdir", this.scratch, ...command];
  }

  sshCommand(destination: string, script: string): string[] {
    return this.fromLaptop(["ssh", ...this.sshOptions, destination, script]);
  }

  ssh(destination: string, script: string): Promise<Outcome> {
    return run(this.sshCommand(destination, script));
  }

  /** As a power cut does, but its files stay. */
  async powerOff(name: string): Promise<void> {
    const machine = this.machines.get(name) as ChildProcessWithoutNullStreams;
    this.machines.delete(name);
    machine.stdin.end();
    await once(machine, "exit");
  }

  async destroy(): Promise<void> {
    await Promise.all([...this.machines.keys()].map((name) => this.powerOff(name)));
    rmSync(this.scratch, { recursive: true, force: true });
  }

  private address(name: string): string {
    return `10.77.0.${11 + this.names.indexOf(name)}`;
  }

  private async writeFiles(): Promise<void> {
    const { scratch, names } = this;
    chmodSync(scratch, 0o755);
    await succeeded(run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", join(scratch, "key")]));
    const accounts = readFileSync("/etc/passwd", "utf8").replace(/^(root|hadoop|ann):.*\n/gm, "");
    const files = {
      hosts: ["127.0.0.1 localhost", ...names.map((name) => `${this.address(name)} ${name}`)],
      passwd: [
        "root:*:0:0::/srv/root:/bin/sh",
        `hadoop:*:${uid}:${uid}::/srv/hadoop:/bin/sh`,
        "ann:*:1501:1501::/srv:/bin/sh",
        accounts,
      ],
      sudoers: ["Defaults !pam_acct_mgmt, !pam_session, !pam_setcred, !fqdn", "hadoop ALL=(ALL) NOPASSWD: ALL"],
      sshd_config: [`HostKey ${scratch}/key`, `AuthorizedKeysFile ${scratch}/key.pub`, "StrictModes no", "UsePAM no"],
      ssh_config: [
        `IdentityFile ${scratch}/key`,
        `UserKnownHostsFile ${scratch}/known_hosts`,
        "KexAlgorithms curve25519-sha256",
      ],
      known_hosts: [`* ${readFileSync(join(scratch, "key.pub"), "utf8")}`],
    };
    for (const [name, lines] of Object.entries(files)) writeFileSync(join(scratch, name), `${lines.join("\n")}\n`);
  }

  private async add(name: string): Promise<void> {
    const { scratch } = this;
    mkdirSync(join(scratch, name));
    const pid = await this.boot(
      name,
      ["--uts", "--pid", "--fork", "--mount-proc"],
      `hostname ${name}
       mount --bind ${scratch}/${name} /srv; mount --bind ${scratch}/passwd /etc/passwd; mount -t tmpfs none /run
       mount --bind ${scratch}/sudoers /etc/sudoers
       mkdir /run/sshd /srv/root; install -d -o ${uid} -g ${uid} /srv/hadoop
       touch ${this.node}; mount --bind ${process.execPath} ${this.node}
       "$(command -v sshd)" -f ${scratch}/sshd_config -E ${scratch}/${name}.log
       until [ -s /run/sshd.pid ]; do sleep 0.05; done`,
    );
    const wiring = `ip link add ${name} type veth peer name eth0 netns ${pid}; ip link set ${name} master hub up
      nsenter --target ${pid} --net sh -ec 'ip address add ${this.address(name)}/24 dev eth0; ip link set eth0 up'`;
    await succeeded(run(this.fromLaptop(["sh", "-ec", wiring])));
  }

  private async boot(name: string, namespaces: string[], script: string): Promise<number | undefined> {
    const whole = `ip link set lo up; mount --bind ${this.scratch}/hosts /etc/hosts\n${script}\necho up; cat; true`;
    const machine = spawn("unshare", ["--net", "--mount", ...namespaces, "sh", "-ec", whole]);
    const failure = text(machine.stderr);
    const isUp = await Promise.race([once(machine.stdout, "data"), failure.then(() => false)]);
    if (!isUp) throw new Error(`${name} has not come up: ${await failure}`);
    this.machines.set(name, machine);
    return machine.pid;
  }
}
