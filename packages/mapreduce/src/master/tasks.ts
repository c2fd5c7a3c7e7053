import { type Configuration, settings } from "@howdah/config";
import type { Assignment, AttemptRecord, CounterValue, MapOutput, Split } from "@howdah/rpc/generated/mapreduce";
import type { Container } from "@howdah/rpc/generated/resourcemanager";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { containerFor, heapMbFor, type TaskKind } from "../specification";
import { Backlog } from "./backlog";
import { Pace } from "./pace";

export interface Task {
  kind: TaskKind;
  index: number;
  split?: Split;
  launches: number;
  failures: number;
  /** How often it had to start again through no fault of its own. */
  setbacks: number;
  /** Two, while it is run speculatively. */
  running: Set<Attempt>;
  /** It has succeeded once, or has been left out. A map that is run again stays settled. */
  isSettled: boolean;
}

export interface Attempt {
  task: Task;
  container: Container;
  assignment: Assignment;
  record: AttemptRecord;
  fraction: number;
  /** Its container has asked for it. */
  hasStarted: boolean;
  /** Since it last reported. */
  silentMs: number;
  /** Since it last got further, and since it started. Neither counts a reducer's wait for maps. */
  stalledMs: number;
  busyMs: number;
}

/** All that a later master needs to know of an attempt that has succeeded. */
export interface Success {
  kind: TaskKind;
  index: number;
  record: AttemptRecord;
  counters: CounterValue[];
  files: string[];
  output?: MapOutput;
}

/** The maps of a job, or its reduces. */
export class TaskGroup {
  readonly tasks: Task[];
  readonly backlog: Backlog<Task>;
  readonly pace = new Pace();
  readonly resources: Resources;
  readonly heapMb: number;
  readonly maxAttempts: number;
  readonly speculates: boolean;
  /** How many more may be left out. */
  tolerance: number;
  settled = 0;

  constructor(
    readonly kind: TaskKind,
    config: Configuration,
    splits: (Split | undefined)[],
  ) {
    const fresh = { launches: 0, failures: 0, setbacks: 0, isSettled: false };
    this.tasks = splits.map((split, index) => ({ kind, index, split, running: new Set(), ...fresh }));
    this.backlog = new Backlog(this.tasks);
    this.resources = containerFor(kind, config);
    this.heapMb = heapMbFor(kind, config);
    this.maxAttempts = config.get(settings[`${kind}MaxAttempts`]);
    this.speculates = config.get(settings[`${kind}Speculates`]);
    this.tolerance = Math.floor((splits.length * config.get(settings[`${kind}ToleratedPercent`])) / 100);
  }

  get isSettled(): boolean {
    return this.settled === this.tasks.length;
  }

  settle(task: Task): void {
    if (!task.isSettled) this.settled++;
    task.isSettled = true;
    this.backlog.remove(task);
  }
}
