/** Masters under fire on real processes, with clients that must notice nothing. */
import { deepStrictEqual, ok } from "node:assert";
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import { HdfsClient } from "@howdah/hdfs-client";
import type { DaemonStatus, TestCluster } from "./cluster";
import { succeeded, until } from "./commands";
import { noise } from "./data";

export async function clientOf(cluster: TestCluster): Promise<HdfsClient> {
  const config = await loadConfiguration([], cluster.confDir);
  return new HdfsClient(nodeHost(config), config, { user: nodeHost(config).userName });
}

export async function activeOf(cluster: TestCluster, role: string): Promise<DaemonStatus> {
  let active: DaemonStatus | undefined;
  await until(`a ${role} is active`, async () => {
    active = (await cluster.status()).daemons.find((daemon) => daemon.role === role && daemon.haState === "active");
    return active;
  });
  return active as DaemonStatus;
}

/**
 * Kills or freezes the active master, or a JournalNode, until the cluster has carried on without it, and brings it back.
 * @param carryOn Resolves when the cluster has done some work.
 */
export async function strike(
  cluster: TestCluster,
  { role, signal, round }: { role: string; signal: "SIGKILL" | "SIGSTOP"; round: number },
  carryOn: () => Promise<unknown>,
): Promise<void> {
  const isMaster = role !== "journalnode";
  const victim = await (isMaster ? activeOf(cluster, role) : cluster.daemon(`journalnode-${(round % 3) + 1}`));
  process.kill(victim.pid, signal);
  if (isMaster) ok((await activeOf(cluster, role)).name !== victim.name);
  await carryOn();
  await succeeded(cluster.control(signal === "SIGKILL" ? "restart" : "resume", victim.name));
}

/** Every one of its calls would fail if it, or the one before it, were lost or ran twice. */
export class Writer {
  rounds = 0;
  private isStopped = false;
  private readonly running: Promise<void>;

  constructor(
    private readonly hdfs: HdfsClient,
    private readonly directory: string,
  ) {
    this.running = this.run();
    // Its failure is reported where it is next waited for.
    this.running.catch(() => {});
  }

  /** Resolves when a round that began after this moment has ended. */
  async carryOn(): Promise<void> {
    const { rounds } = this;
    await Promise.race([this.running, until("the writer goes on", () => this.rounds > rounds + 1)]);
  }

  async stopAndCheck(): Promise<void> {
    const { hdfs, directory } = this;
    this.isStopped = true;
    await this.running;
    const contents = Array.from({ length: this.rounds }, (_, round) => contentOf(round));
    const kept = contents.flatMap((_, round) => (round % 2 === 0 ? `file-${round}` : []));
    deepStrictEqual((await hdfs.list(directory)).map(({ name }) => name).sort(), [...kept, "log"].sort());
    for (const name of kept)
      deepStrictEqual(await hdfs.readFile(`${directory}/${name}`), contents[Number(name.slice(5))]);
    ok((await hdfs.readFile(`${directory}/log`)).equals(Buffer.concat(contents)), "the log has every round once");
    hdfs.close();
  }

  private async run(): Promise<void> {
    const { hdfs, directory } = this;
    const log = await hdfs.create(`${directory}/log`, { blockSize: 2 ** 20 });
    for (; !this.isStopped; this.rounds++) {
      const [content, path] = [contentOf(this.rounds), `${directory}/file-${this.rounds}`];
      await hdfs.writeFile(`${directory}/draft`, content);
      await hdfs.rename(`${directory}/draft`, path);
      if (this.rounds % 2 === 1) ok(await hdfs.delete(path), `${path} was there`);
      await log.write(content);
      await log.flush({ needsSync: false });
    }
    await log.close();
  }
}

function contentOf(round: number): Buffer {
  return noise(20_000, round);
}
