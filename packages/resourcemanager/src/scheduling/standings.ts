/** Who holds what and who wants what, at one moment: the tree of queues, with the applications as its leaves. */
import type { Resources } from "@howdah/rpc/generated/yarn";
import { combine, noResources, plus } from "@howdah/yarn-client";
import type { Application } from "../application";
import { lineageOf, type Plan, type QueueRules } from "../queues/plan";

interface Totals {
  used: Resources;
  pending: Resources;
  /** The part of `used` that is ApplicationMasters'. */
  masters: Resources;
  /** Applications that have had a master. */
  running: number;
}

interface Contender extends Totals {
  guarantee: Resources;
  ceiling: Resources;
  weight: number;
  priority: number;
  /** Among equals, the lower goes first. */
  seniority: number;
}

export interface QueueStanding extends Contender {
  rules: QueueRules;
  parent: QueueStanding | undefined;
  children: Standing[];
  users: Map<string, Totals>;
}

export interface ApplicationStanding extends Contender {
  application: Application;
  parent: QueueStanding;
}

export type Standing = QueueStanding | ApplicationStanding;

const nothing: Totals = { used: noResources, pending: noResources, masters: noResources, running: 0 };

export class Standings {
  readonly root: QueueStanding;
  readonly queues = new Map<string, QueueStanding>();
  readonly applications: ApplicationStanding[] = [];

  /** @param applications In the order of their submission. */
  constructor(
    readonly plan: Plan,
    readonly cluster: Resources,
    applications: Iterable<Application>,
  ) {
    this.root = this.addQueue(plan.root, undefined);
    for (const application of applications) this.addApplication(application);
  }

  private addQueue(rules: QueueRules, parent: QueueStanding | undefined): QueueStanding {
    const { weight, priority } = rules;
    // On a small cluster, a percentage would otherwise cost a queue a whole container.
    const ceiling = combine(
      (own, above) => Math.min(Math.ceil(own - 1e-6), above),
      rules.ceiling(this.cluster),
      parent?.ceiling ?? this.cluster,
    );
    const guarantee = combine(Math.min, rules.guarantee(this.cluster), ceiling);
    const seniority = this.queues.size;
    const queue: QueueStanding = {
      used: noResources,
      pending: noResources,
      masters: noResources,
      running: 0,
      rules,
      parent,
      children: [],
      users: new Map(),
      guarantee,
      ceiling,
      weight,
      priority,
      seniority,
    };
    this.queues.set(rules.path, queue);
    parent?.children.push(queue);
    for (const child of rules.children ?? []) this.addQueue(child, queue);
    return queue;
  }

  private addApplication(application: Application): void {
    const { report, attempt, submission, user } = application;
    const parent = this.queues.get(report.queue) ?? this.addUndeclared(report.queue);
    const standing: ApplicationStanding = {
      application,
      parent,
      used: { memoryMb: report.usedMemoryMb, vcores: report.usedVcores },
      pending: attempt.demand.pending,
      masters: attempt.master ? submission.masterResources : noResources,
      running: report.launches.length > 0 ? 1 : 0,
      guarantee: noResources,
      ceiling: parent.ceiling,
      weight: 2 ** report.priority,
      priority: report.priority,
      seniority: this.applications.length,
    };
    this.applications.push(standing);
    parent.children.push(standing);
    for (let queue: QueueStanding | undefined = parent; queue; queue = queue.parent) {
      if (!queue.users.has(user)) queue.users.set(user, { ...nothing });
      addTo(queue, standing);
      addTo(queue.users.get(user) as Totals, standing);
    }
  }

  private addUndeclared(path: string): QueueStanding {
    const [parent, rules] = lineageOf(this.plan, path).slice(-2) as [QueueRules, QueueRules];
    return this.addQueue(rules, this.queues.get(parent.path));
  }
}

/** From its own up to the root. */
export function queuesAbove({ parent }: Standing): QueueStanding[] {
  return parent ? [parent, ...queuesAbove(parent)] : [];
}

/** Where the ways from the root to two applications part: the queue, and each one's side of it. */
export function forkOf(a: Standing, b: Standing): { queue: QueueStanding; sides: [Standing, Standing] } {
  const [wayOfA, wayOfB] = [a, b].map((end) => [end, ...queuesAbove(end)].reverse()) as [Standing[], Standing[]];
  const depth = wayOfA.findIndex((step, index) => step !== wayOfB[index]);
  return { queue: wayOfA[depth - 1] as QueueStanding, sides: [wayOfA[depth], wayOfB[depth]] as [Standing, Standing] };
}

function addTo(totals: Totals, more: Totals): void {
  totals.used = plus(totals.used, more.used);
  totals.pending = plus(totals.pending, more.pending);
  totals.masters = plus(totals.masters, more.masters);
  totals.running += more.running;
}
