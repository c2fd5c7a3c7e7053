import type { JobReport } from "@howdah/mapreduce/client";
import type { CounterValue } from "@howdah/rpc/generated/mapreduce";

export interface Terminal {
  isTTY?: boolean;
  write(text: string): void;
}

const barWidth = 20;
// A container that is about to be free is not worth a word.
const noticeableWaitMs = 3000;

/** One line that is redrawn on a terminal, and a new line for each change anywhere else. */
export class Progress {
  private shown = "";
  private stall = { sinceMs: 0, reason: "" };
  private readonly toldReasons = new Set([""]);
  private lastEvent = 0;

  constructor(private readonly terminal: Terminal) {}

  say(message: string): void {
    this.terminal.write(this.terminal.isTTY ? `\r\x1b[K${message}\n${this.shown}` : `${message}\n`);
  }

  show({ mapFraction, reduceFraction, waitingFor, events }: JobReport, hasReduces: boolean): void {
    for (const { number, text } of events) if (number > this.lastEvent) this.say(text);
    this.lastEvent = Math.max(this.lastEvent, events.at(-1)?.number ?? 0);

    const phases = Object.entries(hasReduces ? { map: mapFraction, reduce: reduceFraction } : { map: mapFraction });
    const line = phases.map(([name, fraction]) => this.phase(name, fraction)).join(" ");
    if (line !== this.shown) this.terminal.write(this.terminal.isTTY ? `\r\x1b[K${line}` : ` ${line}\n`);
    if (line !== this.shown || waitingFor !== this.stall.reason) {
      this.stall = { sinceMs: performance.now(), reason: waitingFor };
    }
    this.shown = line;

    if (this.toldReasons.has(waitingFor) || performance.now() - this.stall.sinceMs < noticeableWaitMs) return;
    this.toldReasons.add(waitingFor);
    this.say(`Waiting for ${waitingFor}.`);
  }

  /** Leaves the last line as it is. */
  end(): void {
    if (this.terminal.isTTY && this.shown) this.terminal.write("\n");
    this.shown = "";
  }

  private phase(name: string, fraction: number): string {
    const percent = `${Math.floor(fraction * 100)}%`;
    if (!this.terminal.isTTY) return `${name} ${percent}`;
    return `${name} ${"█".repeat(Math.floor(fraction * barWidth)).padEnd(barWidth, "░")} ${percent.padStart(4)} `;
  }
}

/** In Hadoop's layout, which tools parse. */
export function formatCounters(counters: CounterValue[]): string {
  const groups = [...new Set(counters.map(({ group }) => group))].map((group) => {
    const lines = counters
      .filter((counter) => counter.group === group)
      .map(({ name, value }) => `\n\t\t${name}=${value}`);
    return `\n\t${group}${lines.sort().join("")}`;
  });
  return `Counters: ${counters.length}${groups.join("")}`;
}
