/**
 * Hands out free room, one container at a time, each to the most deserving application that can use it. Whoever gets
 * nothing is told why, and whoever holds what another deserves more is told that.
 */
import { dominantShare, fitsIn, minus } from "@howdah/yarn-client";
import type { Application } from "../application";
import type { Cluster } from "../cluster";
import type { Node } from "../node";
import type { Plan } from "../queues/plan";
import type { Want } from "./demand";
import { couldGather, Gridlock } from "./gridlock";
import { limitOn } from "./limits";
import { type Placement, place, Supply } from "./placement";
import { Preemption } from "./preemption";
import { type ApplicationStanding, type QueueStanding, queuesAbove, Standings } from "./standings";
import { turns, wouldInherit } from "./turns";

// To fill a large cluster in one go would keep its heartbeats waiting.
const stepsPerRun = 200;

/** One that has had its turn, and has found no room. */
export interface Waiter {
  standing: ApplicationStanding;
  want: Want;
  able: Node[];
}

/** One that has had its turn, in or below a queue that is at its maximum. */
export interface Capped extends Omit<Waiter, "able"> {
  full: QueueStanding;
}

/** What one walk through the turns has found. */
class Walk {
  readonly waiters: Waiter[] = [];
  readonly capped: Capped[] = [];
  readonly holdingOut: Want[] = [];
  readonly reasons = new Map<Application, string>();
  /** Of each leaf, the first application that a container given back in some queue would help. */
  readonly rivals = new Map<QueueStanding, { standing: ApplicationStanding; within: QueueStanding }>();

  constructor(readonly standings: Standings) {}

  note(standing: ApplicationStanding, reason: string, within?: QueueStanding): void {
    if (!this.reasons.has(standing.application)) this.reasons.set(standing.application, reason);
    if (within && !this.rivals.has(standing.parent)) this.rivals.set(standing.parent, { standing, within });
  }
}

export class Allocator {
  /** Those that have not ended, in the order of their submission. */
  readonly applications = new Set<Application>();
  private readonly preemption: Preemption;
  private readonly gridlock: Gridlock;
  private readonly reservedNodes = new WeakMap<Want, Node>();
  private lastWalk: Walk | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly rules: { plan: Plan },
    private readonly heartbeatMs: number,
  ) {
    this.preemption = new Preemption(cluster);
    this.gridlock = new Gridlock(cluster);
  }

  standings(capacity = this.cluster.capacity): Standings {
    return new Standings(this.rules.plan, capacity, this.applications);
  }

  run(): void {
    const { nodes, capacity } = this.cluster;
    const supply = new Supply(nodes);
    for (let step = 0; step < stepsPerRun; step++) {
      const walk = new Walk(this.standings(capacity));
      if (this.grantOne(walk, supply) || this.dropReservations(walk, nodes)) continue;
      this.lastWalk = walk;
      this.tell(walk, nodes);
      return;
    }
    this.lastWalk = undefined;
    this.cluster.scheduleSoon();
  }

  pass(elapsedMs: number): void {
    if (!this.lastWalk) return;
    const { standings, waiters, capped, holdingOut } = this.lastWalk;
    for (const want of holdingOut) want.heldOutMs += elapsedMs;
    this.preemption.pass(elapsedMs, standings, [...waiters, ...capped]);
    this.gridlock.pass(elapsedMs, waiters);
    if (holdingOut.length > 0) this.run();
  }

  /** A want has one reservation at most. */
  reserve(node: Node, application: Application, want: Want): void {
    this.cancelReservation(want);
    node.reservation = { application, want };
    this.reservedNodes.set(want, node);
  }

  private cancelReservation(want: Want): void {
    const node = this.reservedNodes.get(want);
    if (node?.reservation?.want === want) node.reservation = undefined;
  }

  private grantOne(walk: Walk, supply: Supply): boolean {
    const { standings } = walk;
    for (const standing of turns(standings)) {
      for (const want of standing.application.attempt.demand.mostUrgent()) {
        const limit = limitOn(standings, standing, want.resources);
        if (limit) {
          walk.note(standing, limit.reason, limit.within);
          if (limit.isOnlyCeiling && limit.within) walk.capped.push({ standing, want, full: limit.within });
          continue;
        }
        const placement = this.placeBehind(walk.waiters, standing.application, want, supply);
        if (placement.kind === "placed") {
          this.cancelReservation(want);
          this.cluster.grant(standing.application, want, placement.node);
          return true;
        }
        if (placement.kind === "holdingOut") walk.holdingOut.push(want);
        else walk.waiters.push({ standing, want, able: placement.able });
        const couldUseRoom = placement.kind === "noRoom" && placement.able.length > 0;
        walk.note(standing, placement.reason, couldUseRoom ? standings.root : undefined);
      }
    }
    return false;
  }

  /** Small containers must not take each bit of room as it comes free, while a large one ahead of them waits. */
  private placeBehind(waiters: Waiter[], { attempt }: Application, want: Want, supply: Supply): Placement {
    const { nodes } = supply;
    const delay = this.rules.plan.localityDelay(nodes.length);
    const delaysMs = { node: delay.node * this.heartbeatMs, rack: delay.rack * this.heartbeatMs };
    for (;;) {
      const placement = place(want, attempt, supply, delaysMs);
      if (placement.kind !== "placed" || placement.node.reservation) return placement;
      const isUnreserved = (waiter: Waiter): boolean =>
        !nodes.some(({ reservation }) => reservation?.want === waiter.want);
      const ahead = waiters.find((waiter) => couldGather(placement.node, waiter) && isUnreserved(waiter));
      if (!ahead) return placement;
      const fullness = ({ free }: Node): number =>
        dominantShare(minus(ahead.want.resources, free), ahead.want.resources);
      const best = ahead.able
        .filter((node) => !node.reservation && couldGather(node, ahead))
        .reduce((emptiest, node) => (fullness(node) < fullness(emptiest) ? node : emptiest));
      this.reserve(best, ahead.standing.application, ahead.want);
    }
  }

  /** Returns whether any was no longer waited for, or could no longer be met. */
  private dropReservations({ waiters }: Walk, nodes: Node[]): boolean {
    const isNeeded = (node: Node): boolean =>
      waiters.some((waiter) => waiter.want === node.reservation?.want && couldGather(node, waiter));
    const stale = nodes.filter((node) => node.reservation && !isNeeded(node));
    for (const node of stale) node.reservation = undefined;
    return stale.length > 0;
  }

  private tell({ standings, reasons, rivals }: Walk, nodes: Node[]): void {
    const inTheWay = new Set<Application>();
    for (const { containers, reservation } of nodes.filter(
      (node) => node.reservation || node.drainLeftMs !== undefined,
    )) {
      for (const { application } of containers) if (application !== reservation?.application) inTheWay.add(application);
    }
    for (const standing of standings.applications) {
      const { application, used, masters } = standing;
      const waitingFor = reasons.get(application) ?? "";
      if (waitingFor !== application.report.waitingFor) application.update({ waitingFor });
      if (fitsIn(used, masters)) continue;
      const size = application.attempt.demand.usualSize;
      const isOutranked = [...rivals.values()].some(
        ({ standing: rival, within }) =>
          rival !== standing &&
          queuesAbove(standing).includes(within) &&
          wouldInherit(rival, standing, size, standings.cluster),
      );
      application.attempt.contest(
        isOutranked || inTheWay.has(application) || limitOn(standings, standing, size, size) !== undefined,
      );
    }
  }
}
