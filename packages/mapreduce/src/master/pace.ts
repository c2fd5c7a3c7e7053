// A second attempt needs a container first, and takes a core from the others.
const minGainMs = 5000;

interface Effort {
  busyMs: number;
  stalledMs: number;
  fraction: number;
}

/** How long the finished tasks of one kind took, and from that, whether a running one is worth a second attempt. */
export class Pace {
  private tasks = 0;
  private totalMs = 0;
  private totalLength = 0;

  /** @param length Of the task's split, or 0. */
  learn({ busyMs }: Effort, length: number): void {
    this.tasks++;
    this.totalMs += busyMs;
    this.totalLength += length;
  }

  isStraggler({ busyMs, stalledMs, fraction }: Effort, length: number): boolean {
    if (this.tasks === 0) return false;
    const usualMs = this.totalMs * Math.max(1 / this.tasks, length / (this.totalLength || 1));
    const remainingMs = Math.max(stalledMs, (busyMs * (1 - fraction)) / Math.max(fraction, 0.001));
    return Math.min(busyMs, remainingMs) > 2 * usualMs + minGainMs;
  }
}
