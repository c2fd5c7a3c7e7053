import { setTimeout as pause } from "node:timers/promises";
import { run, succeeded, until } from "../../test/support/commands";
import { runOn, type System } from "../../test/support/system";
import { seconds, settle } from "../samples";
import type { Turns } from "../turns";

export interface Workload {
  name: string;
  /** For one that ends in "/s", more is better. */
  unit: string;
  /** The advantage to reach. */
  target?: number;
  measure(side: Side): Promise<number[]>;
  /** For work that can be done without a cluster too. */
  measureLocally?(scale: number): Promise<number[][]>;
}

export const rounds = 3;
const heartbeatMs = 1000;
// Logs and edits stay.
const leftoverKibibytes = 128 * 1024;

/** One system's side of the comparison. */
export class Side {
  private endTurn = (): void => {};
  private current: System | undefined;
  private readonly remembered = new Map<string, Promise<unknown>>();

  /** @param scale The share of each workload's data to use. */
  constructor(
    private readonly create: () => System,
    private readonly turns: Turns,
    readonly scale: number,
  ) {}

  async measure({ measure }: Workload): Promise<number[]> {
    try {
      await this.beginTurn();
      // Workers that were frozen count as silent until their next heartbeat.
      await pause(2 * heartbeatMs);
      return await measure(this);
    } finally {
      this.yieldTurn();
    }
  }

  /** Comes before each timed run. The other side gets its turn, and then the machine settles. */
  async rest(): Promise<void> {
    this.yieldTurn();
    await this.beginTurn();
    await settle();
  }

  /** Stops the cluster, and gives a new one that has not been started. */
  async replace(): Promise<System> {
    await this.stop();
    this.current = this.create();
    return this.current;
  }

  async system(): Promise<System> {
    if (this.current) return this.current;
    const system = await this.replace();
    await system.start();
    await system.joined();
    return system;
  }

  /** Gives its standard output. */
  async run(script: string): Promise<string> {
    return (await succeeded(runOn(await this.system(), script))).stdout;
  }

  /** Times a script. What it leaves at /out is verified, and then removed. */
  async time(script: string, verify: (stdout: string) => Promise<void>): Promise<number[]> {
    await this.system();
    const samples: number[] = [];
    while (samples.length < rounds) {
      await this.rest();
      await this.leavingNothing(async () => {
        let stdout = "";
        samples.push(await seconds(async () => (stdout = await this.run(script))));
        await verify(stdout);
        await this.run("hdfs dfs -rm -r -f /out");
      });
    }
    return samples;
  }

  /**
   * Waits until what a run has removed is off the disks. A system that deleted it later, while it rests, would write
   * its next run into memory that was just in use, which on a virtual machine is much faster.
   */
  async leavingNothing(work: () => Promise<void>): Promise<void> {
    const { scratch } = await this.system();
    // Files vanish under du, so its exit code means nothing.
    const kibibytes = async (): Promise<number> => Number.parseInt((await run(["du", "-sk", scratch])).stdout, 10);
    const before = await kibibytes();
    await work();
    await until("its replicas are deleted", async () => (await kibibytes()) < before + leftoverKibibytes);
  }

  /** For work that two rows share. */
  once<T>(name: string, work: () => Promise<T>): Promise<T> {
    if (!this.remembered.has(name)) this.remembered.set(name, work());
    return this.remembered.get(name) as Promise<T>;
  }

  async stop(): Promise<void> {
    const system = this.current;
    this.current = undefined;
    await system?.destroy();
  }

  private async beginTurn(): Promise<void> {
    this.endTurn = await this.turns.take();
    for (const pid of this.current?.pids ?? []) process.kill(pid, "SIGCONT");
  }

  /** Even idle daemons take some of the machine, so they are frozen. */
  private yieldTurn(): void {
    try {
      for (const pid of this.current?.pids ?? []) process.kill(pid, "SIGSTOP");
    } finally {
      this.endTurn();
    }
  }
}
