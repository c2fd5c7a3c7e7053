import type { MapOutput, MapOutputsChange } from "@howdah/rpc/generated/mapreduce";

/** Where each map's output is, and every change of that, which reducers follow. */
export class MapOutputs {
  readonly changes: MapOutputsChange[] = [];
  private readonly current = new Map<number, MapOutput>();
  private readonly mapsByAttempt = new Map<string, number>();

  get size(): number {
    return this.current.size;
  }

  publish(map: number, output: MapOutput): void {
    this.mapsByAttempt.delete(this.current.get(map)?.attemptId ?? "");
    this.mapsByAttempt.set(output.attemptId, map);
    this.current.set(map, output);
    this.changes.push({ map, output });
  }

  /** For a map that the job goes on without. */
  publishNothing(map: number): void {
    this.publish(map, { attemptId: "", nodeUuid: "", shuffle: { host: "", port: 0 }, runs: [] });
  }

  attemptsOn(nodeUuid: string): string[] {
    return [...this.current.values()].flatMap((output) => (output.nodeUuid === nodeUuid ? output.attemptId : []));
  }

  /** Gives what it was, unless it has been withdrawn already, or was empty and so cannot be lost. */
  withdraw(attemptId: string): { map: number; output: MapOutput } | undefined {
    const map = this.mapsByAttempt.get(attemptId) ?? -1;
    const output = this.current.get(map);
    if (!output?.runs.length) return undefined;
    this.mapsByAttempt.delete(attemptId);
    this.current.delete(map);
    this.changes.push({ map });
    return { map, output };
  }
}
