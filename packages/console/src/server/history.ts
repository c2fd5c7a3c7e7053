import type { ClusterEvent } from "@howdah/rpc/generated/rpc";
import type { DaemonView, Sample } from "../views";

const keptSamples = 300;
const keptEvents = 200;

export class History {
  readonly samples: Sample[] = [];
  /** The newest first. */
  events: ClusterEvent[] = [];
  private readonly labels = new Map<string, string>();

  addSample(sample: Sample): void {
    if (this.samples.push(sample) > keptSamples) this.samples.shift();
  }

  /** They may have been told before. */
  addEvents(told: ClusterEvent[]): void {
    const firstLines = told.map((event) => ({ ...event, text: event.text.split("\n")[0] ?? "" })).reverse();
    const distinct = new Map([...firstLines, ...this.events].map((event) => [`${event.timeMs} ${event.text}`, event]));
    this.events = [...distinct.values()].sort((a, b) => b.timeMs - a.timeMs).slice(0, keptEvents);
  }

  /** A daemon cannot tell of its own death, so a change of its state is an event. */
  noteStates(timeMs: number, daemons: Pick<DaemonView, "title" | "state">[]): void {
    for (const { title, state } of daemons) {
      const last = this.labels.get(title);
      this.labels.set(title, state.label);
      if (last === undefined || last === state.label) continue;
      const text = `${title} is ${state.label.toLowerCase().replace("standby", "the standby")}`;
      this.addEvents([{ timeMs, text, isTrouble: state.tone === "bad" || state.tone === "warn" }]);
    }
  }
}
