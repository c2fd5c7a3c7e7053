/** Brings a job on real processes to a chosen moment, and holds it there for a test to do its damage. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import { Configuration } from "@howdah/config";
import { expandGlob, HdfsClient } from "@howdah/hdfs-client";
import { connect } from "@howdah/rpc";
import { type AttemptRecord, JobControl, type JobRecord } from "@howdah/rpc/generated/mapreduce";
import { connectToResourceManager } from "@howdah/yarn-client";
import { settingOptions, type TestCluster } from "./cluster";
import { type Outcome, succeeded, until } from "./commands";

const reduces = 2;

const isRunning = (kind: string) => (attempt: AttemptRecord) =>
  attempt.outcome === "UNDECIDED" && attempt.id.includes(`_${kind}_`);

export class JobUnderFire {
  readonly ended: Promise<Outcome>;
  /** The attempt that is being held, or that a test would harm. */
  target: AttemptRecord;
  private held: number | undefined;
  private master;

  /** The job must have many maps. It gets two reducers, and runs as the superuser. */
  constructor(
    private readonly cluster: TestCluster,
    private readonly output: string,
    args: string[],
  ) {
    const settings = {
      "mapreduce.job.name": output,
      "mapreduce.job.reduces": reduces,
      "mapreduce.map.speculative": false,
      "dfs.replication": 3,
    };
    this.ended = cluster.job(...args, output, ...settingOptions(settings));
  }

  describe(): Promise<JobRecord> {
    return this.master.describeJob({});
  }

  async masterContainer(): Promise<string> {
    return `${(await this.describe()).id.replace("job", "container")}_01_000001`;
  }

  /** One map is frozen, and another has finished. */
  async reachMap(): Promise<void> {
    await this.findMaster();
    await until("a map is held", async () => {
      const candidate = (await this.describe()).attempts.find(
        (each) => isRunning("m")(each) && this.find(each.containerId),
      );
      if (!candidate || !this.signal(candidate.containerId, "SIGSTOP")) return false;
      const { containerId } = candidate;
      this.target = (await this.describe()).attempts.find(
        (each) => isRunning("m")(each) && each.containerId === containerId,
      );
      if (this.target) this.held = this.find(containerId).pid;
      else this.signal(containerId, "SIGCONT");
      return this.target;
    });
    await until("a map has finished", async () =>
      (await this.describe()).attempts.some(({ outcome }) => outcome === "SUCCESS"),
    );
  }

  /** Both reducers have fetched some of their input, and wait for the frozen map. */
  async reachShuffle(): Promise<void> {
    await this.reachMap();
    await until("the reducers fetch", async () => {
      const { attempts, reduceFraction } = await this.describe();
      this.target = attempts.find(isRunning("r"));
      return reduceFraction > 0.2;
    });
  }

  /** The reducers have closed their files, and their master is frozen before it has heard of that. */
  async reachTaskCommit(): Promise<void> {
    await this.reachShuffle();
    const reducers = (await this.describe()).attempts.filter(isRunning("r"));
    for (const { containerId } of reducers) this.signal(containerId, "SIGSTOP");
    this.thaw();
    await until("every map has finished", async () => (await this.describe()).mapFraction === 1);
    await this.nameNode("pause");
    for (const { containerId } of reducers) this.signal(containerId, "SIGCONT");
    await until("the reducers have all of their input", async () =>
      (await this.describe()).attempts.filter(isRunning("r")).every(({ fraction }) => fraction >= 1 / 3),
    );
    const container = await this.masterContainer();
    this.signal(container, "SIGSTOP");
    this.held = this.find(container).pid;
    await this.nameNode("resume");
    const hdfs = new HdfsClient(nodeHost(new Configuration()), await loadConfiguration([], this.cluster.confDir), {
      user: nodeHost(new Configuration()).userName,
    });
    await until("the part files are closed", async () => {
      const parts = await expandGlob(hdfs, `${this.output}/_temporary/*/*/part-*`);
      return parts.filter(({ isOpen }) => !isOpen).length >= reduces;
    });
    hdfs.close();
  }

  /** The master has begun to commit the job, and HDFS makes it wait. */
  async reachJobCommit(): Promise<void> {
    await this.reachTaskCommit();
    await this.nameNode("pause");
    this.thaw();
    await until("the master commits", async () => (await this.describe()).outcome === "SUCCESS");
  }

  /** Lets the job go on, and resolves when it has succeeded. */
  async release(): Promise<Outcome> {
    this.master.close();
    this.thaw();
    await this.nameNode("resume");
    return succeeded(this.ended);
  }

  find(containerId: string): { nodeManager: string; pid: number } | undefined {
    const data = join(this.cluster.directory, "data");
    const application = containerId.replace(/^container(_\d+_\d+).*/, "application$1");
    for (const nodeManager of readdirSync(data)) {
      const path = join(data, nodeManager, "userlogs", application, containerId, "pid");
      const pid = existsSync(path) ? Number(readFileSync(path, "utf8")) : 0;
      if (pid > 0) return { nodeManager, pid };
    }
    return undefined;
  }

  /** To all of the container's processes. Returns whether there was any. */
  signal(containerId: string, name: NodeJS.Signals): boolean {
    return signalIfAlive(-this.find(containerId).pid, name);
  }

  private thaw(): void {
    if (this.held) signalIfAlive(-this.held, "SIGCONT");
    this.held = undefined;
  }

  private async findMaster(): Promise<void> {
    const options = { user: "tester", timeoutMs: 60_000, patienceMs: 0 };
    const yarn = connectToResourceManager(
      nodeHost(new Configuration()),
      await loadConfiguration([], this.cluster.confDir),
      options,
    );
    await until("the job has a master", async () => {
      const address = (await yarn.listApplications({})).applications.find(({ name }) => name === this.output)?.master;
      this.master =
        address && connect(nodeHost(new Configuration()), JobControl, { role: "ApplicationMaster", address }, options);
      return address;
    });
    yarn.close();
  }

  private nameNode(action: string): Promise<Outcome> {
    return succeeded(this.cluster.control(action, "namenode"));
  }
}

export function signalIfAlive(pid: number, name: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, name);
  } catch (error) {
    if (error.code === "ESRCH") return false;
    throw error;
  }
}
