/** A job's state, as its tasks talk to it and as time passes. The master and the local runner both have one. */
import { type Cancel, Changes, every } from "@howdah/platform";
import type { Container } from "@howdah/rpc/generated/resourcemanager";
import { type Coordination, type Execute, work } from "../task/worker";
import type { JobState } from "./job-state";
import { Watchdog } from "./watchdog";

const tickMs = 250;
const waitForMapsMs = 500;
const maxChangesInReply = 10_000;

export class Coordinator {
  readonly changes: Changes;
  readonly watchdog: Watchdog;
  readonly forTasks: Coordination;

  constructor(readonly job: JobState) {
    this.changes = new Changes(job.options.platform.clock);
    this.watchdog = new Watchdog(job);
    const { changes } = job.mapOutputs;
    this.forTasks = {
      nextTask: async ({ containerId, result }) => ({
        assignment: this.change(() => job.nextTask(containerId, result)),
      }),
      async reportProgress(progress) {
        job.progressed(progress);
        return {};
      },
      awaitMapOutputs: async ({ received, waits }) => {
        const totalMaps = job.maps.tasks.length;
        if (waits && totalMaps > 0) await this.changes.until(() => changes.length > received, waitForMapsMs);
        return { changes: changes.slice(received, received + maxChangesInReply), totalMaps };
      },
      reportLostOutputs: async (lost) => {
        this.change(() => job.outputsLost(lost));
        return {};
      },
    };
  }

  change<T>(action: () => T): T {
    const result = action();
    this.changes.announce();
    return result;
  }

  startTicking(onTick: () => void): Cancel {
    return every(this.job.options.platform.clock, tickMs, () => {
      this.change(() => this.watchdog.pass(tickMs));
      onTick();
    });
  }

  /** Runs tasks in this process. Resolves when there are no more, or when one has failed or has been given up. */
  async workInPlace(container: Container, execute: Execute): Promise<void> {
    const { job } = this;
    job.inPlace = container;
    if (!job.employ(container)) return;
    const ending = new AbortController();
    const { platform } = job.options;
    const working = work(
      { platform, coordinator: this.forTasks, containerId: container.id, signal: ending.signal },
      execute,
    );
    await Promise.race([working, this.changes.until(() => !job.isEmployed(container.id))]);
    ending.abort();
  }
}
