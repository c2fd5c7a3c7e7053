/** One fault at a time under checked work, with time to heal after each, and then a verdict. */

import { setTimeout as sleep } from "node:timers/promises";
import { currentUser, nodeHost } from "@howdah/api/environment";
import { type Configuration, settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { HowdahError, messageOf, randomId } from "@howdah/platform";
import type { Arena, Member } from "./arena";
import { isDataNode } from "./arena";
import { faults, type Scene } from "./faults";
import { FileWork } from "./file-work";
import { Narrator } from "./narrator";
import type { Blow } from "./schedule";
import { SortWork } from "./sort-work";

const interruptedCode = 130;

const healingLimitMs = 180_000;

const pollMs = 500;

export class Trial {
  private readonly narrator = new Narrator();
  private readonly hdfs: HdfsClient;
  private readonly directory: string;
  private readonly replication: number;
  private readonly files: FileWork;
  private readonly sorts: SortWork;
  private readonly problems = new Set<string>();
  /** After a problem, a Ctrl-C, or the last fault. */
  private readonly ending = new AbortController();
  private faultCount = 0;
  private isStriking = false;
  private wasInterrupted = false;

  constructor(
    private readonly arena: Arena,
    private readonly config: Configuration,
    private readonly seed: number,
  ) {
    const host = nodeHost(config);
    this.hdfs = new HdfsClient(host, config, { user: currentUser(config), expectsPeer: true });
    this.directory = `/tmp/chaos-${randomId(host.random).slice(0, 6)}`;
    const replication = Math.min(3, arena.members.filter(isDataNode).length);
    const blockSize = Math.max(2 ** 20, config.get(settings.minBlockSize));
    this.replication = replication;
    this.files = new FileWork(this.hdfs, `${this.directory}/files`, { replication, blockSize });
    this.sorts = new SortWork(this.hdfs, `${this.directory}/sorts`, {
      replication,
      confDirectory: arena.confDirectory,
    });
  }

  async run(blows: Iterable<Blow>, durationMs: number): Promise<number> {
    const { arena, config, narrator, files, sorts, ending } = this;
    narrator.say("chaos", `Seed ${this.seed}. Writing files and running terasorts in ${this.directory}`);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => this.interrupt());
    await Promise.all([files.prepare(), sorts.prepare(), narrator.watch(arena, config)]);

    const working = [files, sorts].map((work) =>
      this.noting(async () => {
        do await work.round();
        while (!ending.signal.aborted);
      }),
    );
    const endMs = performance.now() + durationMs;
    for (const blow of blows) {
      if (ending.signal.aborted || performance.now() > endMs) break;
      await this.noting(() => this.deal(blow));
    }
    ending.abort();
    narrator.say("chaos", "Checking all that was written");
    const [hasWrittenAll] = await Promise.all(working);
    // After a call has failed, nobody knows what it has changed.
    for (const path of hasWrittenAll ? files.paths : files.lastingPaths) await this.noting(() => files.verify(path));
    if (hasWrittenAll) await this.noting(() => files.verifyLog().then(() => files.verifyNames()));
    narrator.end();
    return this.giveVerdict();
  }

  private async deal({ fault, holdMs, candidates }: Blow): Promise<void> {
    const { arena, config, hdfs, files, narrator, ending } = this;
    const active = candidates.length > 1 ? await arena.activeMasters() : [];
    const member = candidates.find((candidate) => active.includes(candidate)) ?? (candidates[0] as Member);
    const scene: Scene = {
      arena,
      config,
      hdfs,
      files,
      say: (text) => narrator.say("chaos", text),
      hold: async () => void (await Promise.allSettled([sleep(holdMs, undefined, { signal: ending.signal })])),
      until: (description, holds) => this.until(description, holds),
    };
    this.faultCount++;
    this.isStriking = true;
    await faults[fault].strike(scene, member).finally(() => {
      this.isStriking = false;
    });
    await this.until(`${member.name} is back`, () => arena.isUp(member));
    await this.until("every block has its replicas again", () => this.isReplicated());
    const { rounds } = files;
    await this.until("writing goes on", async () => files.rounds > rounds + 1);
    if (!ending.signal.aborted) narrator.say("cluster", "Whole again");
  }

  private async isReplicated(): Promise<boolean> {
    const { arena, hdfs, files, replication } = this;
    const { safeMode, liveDataNodes } = await hdfs.nameNode.getHealth({});
    const [{ endangeredBlocks }, ...lasting] = await Promise.all([
      hdfs.admin.getReport({}),
      ...files.lastingPaths.map((path) => hdfs.admin.inspectFile({ path })),
    ]);
    return (
      !safeMode &&
      liveDataNodes.length >= arena.members.filter(isDataNode).length &&
      // The user's files may ask for more replicas than there are nodes, but none may be down to one.
      endangeredBlocks === 0 &&
      lasting.every(({ blocks }) => blocks.every(({ live }) => live.length >= replication))
    );
  }

  private async until(description: string, holds: () => Promise<boolean>): Promise<void> {
    const deadlineMs = performance.now() + healingLimitMs;
    while (!this.ending.signal.aborted && !(await holds())) {
      if (performance.now() > deadlineMs)
        throw new HowdahError("timedOut", `It waited ${healingLimitMs / 1000} s in vain until ${description}`);
      await sleep(pollMs);
    }
  }

  /** Resolves with whether the work has succeeded. */
  private async noting(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      this.narrator.say("PROBLEM", messageOf(error).split("\n")[0] ?? "");
      this.problems.add(messageOf(error));
      this.ending.abort();
      return false;
    }
  }

  /** A second one ends it at once, but never while a fault is in place. */
  private interrupt(): void {
    if (this.wasInterrupted && !this.isStriking) process.exit(interruptedCode);
    this.wasInterrupted = true;
    this.narrator.say("chaos", "Mending the cluster, and ending early");
    this.ending.abort();
  }

  private async giveVerdict(): Promise<number> {
    const { problems, directory, files, sorts } = this;
    const tally = `Faults: ${this.faultCount}. Files written and read back: ${files.rounds}. Valid terasorts: ${sorts.rounds}.`;
    if (problems.size === 0) {
      await this.hdfs.delete(directory, { recursive: true });
      const verdict = this.wasInterrupted
        ? "INTERRUPTED. Until then, nothing was lost or wrong."
        : "PASSED. Nothing was lost, and nothing was wrong.";
      console.log(`\nVerdict: ${verdict}\n${tally}`);
      return this.wasInterrupted ? interruptedCode : 0;
    }
    const list = [...problems].map((problem) => `- ${problem.replaceAll("\n", "\n  ")}\n`).join("");
    const evidence = `To look: hdfs fsck ${directory}\nTo tidy up: hdfs dfs -rm -r ${directory}`;
    console.log(`\nVerdict: FAILED, with seed ${this.seed}.\n${list}${tally}\n${evidence}`);
    return 1;
  }
}
