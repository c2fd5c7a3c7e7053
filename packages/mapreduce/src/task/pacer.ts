import { setImmediate as yieldToEvents } from "node:timers/promises";

const sliceMs = 100;
const maxStride = 256;

/**
 * A loop over records must let events in now and then, or its progress would never be reported. Looking at the clock
 * costs as much as a quick record, so it looks less often for as long as the records are quick.
 */
export class Pacer {
  private stride = 1;
  private countdown = 1;
  private lastLookMs = performance.now();
  private lastPauseMs = this.lastLookMs;

  /** Call it after each record. */
  isDue(): boolean {
    if (--this.countdown > 0) return false;
    const nowMs = performance.now();
    this.stride = nowMs - this.lastLookMs > sliceMs ? 1 : Math.min(maxStride, 2 * this.stride);
    this.countdown = this.stride;
    this.lastLookMs = nowMs;
    return nowMs - this.lastPauseMs > sliceMs;
  }

  async pause(): Promise<void> {
    await yieldToEvents();
    this.lastPauseMs = performance.now();
  }
}
