/** What simulated HDFS and YARN are both made of. */
import type { Daemon } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { Machine } from "./machine";
import type { Simulation } from "./simulation";

export type Values = Record<string, string | number | boolean>;

export class DaemonMachine extends Machine {
  private running: { host: Host; daemon?: Daemon } | undefined;

  constructor(
    name: string,
    simulation: Simulation,
    private readonly launch: (host: Host) => Promise<Daemon>,
  ) {
    super(name, simulation);
  }

  /** Of a master that has a standby: whether it would answer a client now, were it not paused or cut off. */
  get isActive(): boolean {
    return this.isRunning && (this.running?.daemon?.isActive?.() ?? false);
  }

  /** Of a worker: whether its master has heard from this very run of it. */
  get hasJoined(): boolean {
    const daemon = this.running?.daemon;
    return this.isRunning && daemon !== undefined && !daemon.problem?.();
  }

  /** Resolves when it does its job. */
  async start(host = this.boot()): Promise<void> {
    const running: typeof this.running = { host };
    this.running = running;
    running.daemon = await this.launch(host);
    await running.daemon.ready;
  }

  /** As on SIGTERM, but its process lives on. */
  async stop(): Promise<void> {
    await this.running?.daemon?.stop();
  }
}

export function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}-${index + 1}`);
}

/** Fails the run at the first moment at which two of them would act. */
export function forbidTwoActive(simulation: Simulation, masters: DaemonMachine[]): void {
  simulation.invariants.push(() => {
    const active = masters.filter(({ isActive }) => isActive);
    if (active.length > 1) throw new Error(`${active.map(({ name }) => name).join(" and ")} are both active`);
  });
}
