import { type Cancel, type Clock, messageOf } from "@howdah/platform";

const intervalMs = 1000;
// A question that is slow to answer is asked less often.
const restFactor = 10;
// One that is frozen never says so.
const lateMs = 3000;

/** Asks again and again, and keeps the last answer. Each has its own pace, so no silent daemon holds up another. */
export class Poll<T> {
  value: T | undefined;
  error: unknown;
  private askedMs: number | undefined;
  private tookMs = 0;
  private wake: Cancel = () => {};
  private isStopped = false;
  private isOutdated = false;

  constructor(
    private readonly clock: Clock,
    private readonly ask: () => Promise<T>,
    private readonly onAnswer: () => void,
    private readonly maxRestMs = 4000,
  ) {
    void this.run();
  }

  /** Why the value is out of date. */
  get problem(): string | undefined {
    if (this.error !== undefined) return messageOf(this.error);
    const waitedMs = this.clock.monotonicMs() - (this.askedMs ?? Number.POSITIVE_INFINITY);
    return waitedMs > lateMs + 2 * this.tookMs ? "It does not answer." : undefined;
  }

  get current(): T | undefined {
    return this.problem ? undefined : this.value;
  }

  get hasOutcome(): boolean {
    return this.value !== undefined || this.problem !== undefined;
  }

  /** Asks without its usual rest. */
  hurry(): void {
    this.isOutdated = true;
    this.wake();
  }

  stop(): void {
    this.isStopped = true;
    this.wake();
  }

  private async run(): Promise<void> {
    const { clock } = this;
    for (let previousMs = Number.POSITIVE_INFINITY; !this.isStopped; ) {
      const askedMs = clock.monotonicMs();
      [this.askedMs, this.isOutdated] = [askedMs, false];
      try {
        [this.value, this.error] = [await this.ask(), undefined];
        // The quicker of the last two counts, so that one slow answer does not change the pace.
        const tookMs = clock.monotonicMs() - askedMs;
        this.tookMs = Number.isFinite(previousMs) ? Math.min(previousMs, tookMs) : 0;
        previousMs = tookMs;
      } catch (error) {
        this.error = error;
      }
      this.askedMs = undefined;
      if (this.isStopped) return;
      this.onAnswer();
      if (!this.isOutdated) await this.rest(Math.min(this.maxRestMs, Math.max(intervalMs, restFactor * this.tookMs)));
    }
  }

  private rest(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = this.clock.after(delayMs, resolve);
      this.wake = () => {
        cancel();
        resolve();
      };
    });
  }
}
