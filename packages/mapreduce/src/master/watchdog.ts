/** What a job does about the passing of time: it ends hung attempts, doubles slow ones, and gets starved tasks going. */
import { settings } from "@howdah/config";
import { splitLength } from "../input/splits";
import { shuffleShare } from "../specification";
import type { JobState } from "./job-state";
import type { Attempt } from "./tasks";

// A container may have large files to fetch before it can say a word.
const minLaunchLimitMs = 600_000;
const forgiveNodesAfterMs = 5000;
const speculativeShare = 0.1;

export class Watchdog {
  private starvedMs = 0;

  constructor(private readonly job: JobState) {}

  /** Time is counted in these calls, so that a pause of the master, or of the whole machine, is blamed on nobody. */
  pass(elapsedMs: number): void {
    const { job } = this;
    if (job.isOver) return;
    const timeoutMs = job.options.config.get(settings.taskTimeoutMs);
    const hasAllMaps = job.mapOutputs.size === job.maps.tasks.length;
    for (const attempt of job.running.values()) {
      attempt.silentMs += elapsedMs;
      if (attempt.task.kind === "map" || hasAllMaps || attempt.fraction >= shuffleShare) {
        attempt.busyMs += elapsedMs;
        attempt.stalledMs += elapsedMs;
      }
      const limitMs = attempt.hasStarted ? timeoutMs : Math.max(timeoutMs, minLaunchLimitMs);
      if (attempt.silentMs <= limitMs) continue;
      const status = attempt.record.status && `Its last status was "${attempt.record.status}". `;
      const cure = `A slow task can set its status now and then, or the job can raise ${settings.taskTimeoutMs.name}.`;
      job.stop(
        attempt,
        `It timed out: it read, wrote and reported nothing for ${limitMs / 1000} s. ${status}${cure}`,
        "ATTEMPT",
      );
    }
    if (!job.inPlace) this.speculate();
    this.relieveStarvation(elapsedMs);
  }

  /** While only second attempts wait, the nodes of the first ones are avoided too. */
  avoidedNodes(): string[] {
    const { maps, reduces, avoidedNodes } = this.job;
    const waiting = (maps.backlog.all.size > 0 ? maps : reduces).backlog.all;
    const slowNodes: string[] = [];
    for (const { running } of waiting) {
      if (running.size === 0) return [...avoidedNodes];
      for (const { container } of running) slowNodes.push(container.node.uuid);
    }
    return [...avoidedNodes, ...slowNodes];
  }

  private speculate(): void {
    const { job } = this;
    const attempts = [...job.running.values()];
    const doubled = attempts.filter(({ task }) => task.running.size > 1).length / 2;
    if (doubled >= Math.max(1, speculativeShare * attempts.length)) return;
    const straggler = attempts.find((attempt) => {
      const { kind, running, split } = attempt.task;
      const { speculates, backlog, pace } = job[`${kind}s`];
      return (
        speculates &&
        running.size === 1 &&
        backlog.all.size === 0 &&
        pace.isStraggler(attempt, split ? splitLength(split) : 0)
      );
    });
    if (!straggler) return;
    job[`${straggler.task.kind}s`].backlog.add(straggler.task);
    job.log.note(`${straggler.record.id} is slow on ${straggler.record.node}, so its task gets a second attempt.`);
  }

  private relieveStarvation(elapsedMs: number): void {
    const { job } = this;
    const attempts = [...job.running.values()];
    const doMapsStarve = job.mayStart(job.maps) && !attempts.some(({ task }) => task.kind === "map");
    const isStarved = doMapsStarve || (job.mayStart(job.reduces) && attempts.length === 0);
    this.starvedMs = isStarved ? this.starvedMs + elapsedMs : 0;
    const delayMs = job.options.config.get(settings.preemptionDelayMs);
    if (this.starvedMs <= delayMs) return;

    const fetching = attempts.filter(({ fraction }) => fraction < shuffleShare);
    const victim = fetching.reduce<Attempt | undefined>(
      (least, each) => (least && least.fraction < each.fraction ? least : each),
      undefined,
    );
    if (victim) {
      job.preempt(victim, "A map needs its container.");
      this.starvedMs = 0;
    } else if (this.starvedMs > delayMs + forgiveNodesAfterMs) job.avoidedNodes.clear();
  }
}
