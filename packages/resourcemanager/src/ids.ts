const rememberedStarts = 20;

/** Each start has a time of its own in its ids, so none is given out twice. */
export class ApplicationIds {
  /** The last is this start's. */
  readonly timesMs: number[];
  private issued = 0;

  constructor(nowMs: number, earlierTimesMs: number[] = []) {
    this.timesMs = [...earlierTimesMs, Math.max(nowMs, (earlierTimesMs.at(-1) ?? 0) + 1)].slice(-rememberedStarts);
  }

  next(): string {
    return `application_${this.timesMs.at(-1)}_${String(++this.issued).padStart(4, "0")}`;
  }

  /** How many its predecessors gave out is not known, so any of theirs counts. */
  isIssued(id: string): boolean {
    const [, timeMs = 0, number = 0] = /^application_([1-9]\d*)_(\d{4}|[1-9]\d{4,})$/.exec(id)?.map(Number) ?? [];
    return number >= 1 && this.timesMs.includes(timeMs) && (timeMs !== this.timesMs.at(-1) || number <= this.issued);
  }
}
