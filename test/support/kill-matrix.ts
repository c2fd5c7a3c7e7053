/** kill -9 of one process at one moment of a wordcount or a terasort, which must come out exact all the same. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { openFileSystem } from "howdah";
import { expect } from "vitest";
import { settingOptions, TestCluster } from "./cluster";
import { counterOf, type Outcome, succeeded, until } from "./commands";
import { countWords, noise } from "./data";
import { JobUnderFire } from "./job-under-fire";

export const victims = ["a task", "the ApplicationMaster", "a NodeManager", "a DataNode"] as const;
export const moments = ["map", "shuffle", "commit"] as const;

const lines = 100_000;
const random = noise(6 * lines);
const wordAt = (index: number): string => random.readUInt16BE(2 * index).toString(36);
const text = Array.from(
  { length: lines },
  (_, line) => `${wordAt(3 * line)} ${wordAt(3 * line + 1)} ${wordAt(3 * line + 2)}\n`,
).join("");

export class Range {
  private runs = 0;

  static async open(): Promise<Range> {
    const settings = {
      "dfs.namenode.fs-limits.min-block-size": 512,
      "yarn.nm.liveness-monitor.expiry-interval-ms": "8s",
    };
    const cluster = await TestCluster.start(...settingOptions(settings));
    const fs = await openFileSystem({ confDir: cluster.confDir });
    await fs.writeFile("/text", text, { blockSize: 96 * 1024 }).finally(() => fs.close());
    await succeeded(cluster.job("teragen", "-D", "dfs.blocksize=768k", "100000", "/rows"));
    return new Range(cluster);
  }

  private constructor(readonly cluster: TestCluster) {}

  start(name: "wordcount" | "terasort", ...options: string[]): JobUnderFire {
    return new JobUnderFire(this.cluster, `/out-${++this.runs}`, [
      name,
      ...options,
      name === "wordcount" ? "/text" : "/rows",
    ]);
  }

  async survives(
    name: "wordcount" | "terasort",
    victim: (typeof victims)[number],
    moment: (typeof moments)[number],
  ): Promise<void> {
    const job = this.start(name);
    if (moment === "commit") await (victim === "a task" ? job.reachTaskCommit() : job.reachJobCommit());
    else await (moment === "map" ? job.reachMap() : job.reachShuffle());

    let daemon: string | undefined;
    if (victim === "a task") expect(job.signal(job.target.containerId, "SIGKILL")).toBe(true);
    else if (victim === "the ApplicationMaster") expect(job.signal(await job.masterContainer(), "SIGKILL")).toBe(true);
    else {
      const withOutput = (await job.describe()).attempts.find(({ outcome }) => outcome === "SUCCESS")?.containerId;
      const { nodeManager } = job.find(moment === "commit" ? await job.masterContainer() : withOutput);
      daemon = victim === "a NodeManager" ? nodeManager : nodeManager.replace("nodemanager", "datanode");
      await succeeded(this.cluster.control("kill", daemon));
    }
    await this.expectExact(name, await job.release());
    if (daemon) await succeeded(this.cluster.control("restart", daemon));
    await until("no job has files on a node", () => this.applicationDirectories().length === 0);
  }

  async expectExact(name: "wordcount" | "terasort", outcome: Outcome): Promise<void> {
    const { cluster } = this;
    const output = `/out-${this.runs}`;
    const counters = ["Map input records", "Map output records", "Reduce output records"].map((counter) =>
      counterOf(outcome, counter),
    );
    const listed = (await cluster.dfs("-ls", "-C", output)).stdout.replaceAll(`${output}/`, "");
    expect(listed).toBe("_SUCCESS\npart-r-00000\npart-r-00001\n");
    if (name === "wordcount") {
      const expected = countWords(text).split("\n").sort();
      expect((await cluster.cat(`${output}/part-*`)).split("\n").sort()).toEqual(expected);
      expect(counters).toEqual([lines, 3 * lines, expected.length - 1]);
    } else {
      await succeeded(cluster.job("teravalidate", output, `${output}-report`));
      expect(await cluster.cat(`${output}-report/part-*`)).toBe("checksum\tc327a1c42c28\n");
      expect(counters).toEqual([100_000, 100_000, 100_000]);
    }
  }

  applicationDirectories(): string[] {
    return [1, 2, 3].flatMap((worker) => {
      const local = join(this.cluster.directory, `data/nodemanager-${worker}/nm-local-dir`);
      const cache = join(local, "appcache");
      return readdirSync(local).includes("appcache") ? readdirSync(cache).map((name) => join(cache, name)) : [];
    });
  }
}
