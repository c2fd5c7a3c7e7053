import type { Split } from "@howdah/rpc/generated/mapreduce";
import type { NodeInfo } from "@howdah/rpc/generated/yarn";
import { anywhere } from "@howdah/yarn-client";

/** The tasks of one kind that wait for a container, by each place where they would like to run. */
export class Backlog<Task extends { split?: Split }> {
  private readonly byPlace = new Map<string, Set<Task>>([[anywhere, new Set()]]);
  /** These go first, so that a job which is going to fail does so early. */
  private readonly urgent = new Set<Task>();

  constructor(tasks: Task[]) {
    for (const task of tasks) this.add(task);
  }

  get all(): ReadonlySet<Task> {
    return this.byPlace.get(anywhere) as Set<Task>;
  }

  counts(): { place: string; count: number }[] {
    return [...this.byPlace].map(([place, tasks]) => ({ place, count: tasks.size }));
  }

  add(task: Task, { isUrgent = false } = {}): void {
    for (const place of placesOf(task)) this.byPlace.set(place, (this.byPlace.get(place) ?? new Set()).add(task));
    if (isUrgent) this.urgent.add(task);
  }

  remove(task: Task): void {
    for (const place of placesOf(task)) this.byPlace.get(place)?.delete(task);
    this.urgent.delete(task);
  }

  /** The first task whose data is on the node, or else in its rack, or else anywhere. */
  take({ name, rack }: NodeInfo): Task | undefined {
    const [task] =
      [this.urgent, this.byPlace.get(name), this.byPlace.get(rack), this.all].find((tasks) => tasks?.size) ?? [];
    if (task) this.remove(task);
    return task;
  }
}

function placesOf({ split }: { split?: Split }): string[] {
  return [...(split?.nodes ?? []), ...(split?.racks ?? []), anywhere];
}
