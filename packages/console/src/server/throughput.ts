/** How fast the DataNodes read and write, from the totals in their heartbeats. */

import type { DataNodeReport } from "@howdah/rpc/generated/namenode-admin";
import type { Sample } from "../views";

// Two reports of one heartbeat put it at nearly the same time.
const sameHeartbeatMs = 300;

interface Reading extends Pick<Sample, "readRate" | "writeRate"> {
  heardMs: number;
  usage: DataNodeReport["usage"];
}

export class Throughput {
  private readings = new Map<string, Reading>();

  /** A node's rate is that between its last two heartbeats. */
  take(nowMs: number, nodes: DataNodeReport[]): void {
    const next = nodes
      .filter(({ isStale, isDead }) => !isStale && !isDead)
      .map(({ info, usage, silenceMs }): [string, Reading] => {
        const [heardMs, last] = [nowMs - silenceMs, this.readings.get(info.uuid)];
        if (last && heardMs - last.heardMs < sameHeartbeatMs) return [info.uuid, last];
        const rate = (figure: "readBytes" | "writtenBytes"): number =>
          last ? Math.round((1000 * Math.max(0, usage[figure] - last.usage[figure])) / (heardMs - last.heardMs)) : 0;
        return [info.uuid, { heardMs, usage, readRate: rate("readBytes"), writeRate: rate("writtenBytes") }];
      });
    this.readings = new Map(next);
  }

  total(figure: "readRate" | "writeRate"): number {
    return [...this.readings.values()].reduce((sum, reading) => sum + reading[figure], 0);
  }
}
