import { HowdahError } from "@howdah/platform";
import type { CounterValue } from "@howdah/rpc/generated/mapreduce";
import { type FileStore, isLocal } from "./file-store";
import type { Counter } from "./job";

/** Hadoop's names, which people's scripts search for. */
export const counterGroups = { files: "File System Counters", job: "Job Counters", engine: "Map-Reduce Framework" };

const maxCounters = 1000;

/** Adds in a plain number, which is quick, and moves that to a bigint before it could lose a digit. */
class ExactSum implements Counter {
  private settled = 0n;
  private recent = 0;

  get value(): bigint {
    return this.settled + BigInt(this.recent);
  }

  set value(value: bigint) {
    this.settled = value;
    this.recent = 0;
  }

  add(amount = 1): void {
    if (!Number.isSafeInteger(amount)) throw new TypeError(`A counter takes whole numbers, not ${amount}`);
    if (!Number.isSafeInteger(this.recent + amount)) this.value = this.value + 0n;
    this.recent += amount;
  }
}

/** By group, then by name. */
export function countersByName(values: CounterValue[]): Record<string, Record<string, number>> {
  const groups = new Map(values.map(({ group }) => [group, [] as [string, number][]]));
  for (const { group, name, value } of values) groups.get(group)?.push([name, Number(value)]);
  return Object.fromEntries([...groups].map(([group, counters]) => [group, Object.fromEntries(counters)]));
}

export class Counters {
  private readonly groups = new Map<string, Map<string, ExactSum>>();
  private count = 0;

  get(group: string, name: string): ExactSum {
    const known = this.groups.get(group)?.get(name);
    if (known) return known;
    if (typeof group !== "string" || typeof name !== "string")
      throw new TypeError("A counter needs a group and a name");
    if (++this.count > maxCounters)
      throw new HowdahError("invalidArgument", `A job may have up to ${maxCounters} counters.`);
    const counter = new ExactSum();
    this.groups.set(group, (this.groups.get(group) ?? new Map()).set(name, counter));
    return counter;
  }

  engine(name: string): Counter {
    return this.get(counterGroups.engine, name);
  }

  files(store: FileStore, direction: "read" | "written"): Counter {
    return this.get(counterGroups.files, `${isLocal(store) ? "FILE" : "HDFS"}: Number of bytes ${direction}`);
  }

  /** Takes in a finished task's counters. */
  absorb(values: CounterValue[]): void {
    for (const { group, name, value } of values) {
      const [counter, amount] = [this.get(group, name), BigInt(value)];
      const isPeak = group === counterGroups.engine && name.startsWith("Peak ");
      if (!isPeak) counter.value += amount;
      else if (amount > counter.value) counter.value = amount;
    }
  }

  list(): CounterValue[] {
    return [...this.groups].flatMap(([group, counters]) =>
      [...counters].map(([name, { value }]) => ({ group, name, value: String(value) })),
    );
  }
}
