import type { User } from "@howdah/config";
import type { QueueState } from "@howdah/rpc/generated/resourcemanager";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { combine, dominantShare, noResources } from "@howdah/yarn-client";
import { sharesOf } from "../scheduling/shares";
import { type QueueStanding, queuesAbove, type Standings } from "../scheduling/standings";
import { mayAdminister, maySubmit } from "./admission";
import type { Amount } from "./plan";
import { notionalCluster } from "./plan";

const whole = (resources: Resources): Resources => combine(Math.round, resources);

export function describeQueues(standings: Standings, user: User): QueueState[] {
  const { plan, cluster } = standings;
  const shares = sharesOf(standings);
  // A percentage is still one when no node has joined.
  const base = cluster.vcores > 0 ? cluster : notionalCluster;
  const fraction = (own: Amount, above: Amount): number =>
    dominantShare(combine(Math.min, own(base), above(base)), above(base));
  const describe = (queue: QueueStanding): QueueState[] => {
    const { rules, parent } = queue;
    const { path, policy, weight, isStopped, maxRunning } = rules;
    const inside = standings.applications.filter((standing) => queuesAbove(standing).includes(queue));
    const own: QueueState = {
      path,
      isLeaf: !rules.children,
      isStopped,
      policy,
      weight,
      guarantee: whole(queue.guarantee),
      ceiling: whole(queue.ceiling),
      capacity: parent
        ? fraction(rules.guarantee, plan.scheduler === "fair" ? parent.rules.ceiling : parent.rules.guarantee)
        : 1,
      maxCapacity: parent ? fraction(rules.ceiling, parent.rules.ceiling) : 1,
      share: whole(shares.get(queue) ?? noResources),
      used: queue.used,
      pending: combine((amount) => Math.min(amount, 2 ** 31 - 1), queue.pending),
      containers: inside.reduce((sum, { application }) => sum + application.containers.size, 0),
      runningApplications: queue.running,
      waitingApplications: inside.length - queue.running,
      maxRunningApplications: Number.isFinite(maxRunning) ? maxRunning : undefined,
      isPreemptable: plan.preemption !== undefined && rules.isPreemptable,
      maySubmit: maySubmit(plan, path, user),
      mayAdminister: mayAdminister(plan, path, user),
    };
    return [own, ...queue.children.flatMap((child) => ("rules" in child ? describe(child) : []))];
  };
  return describe(standings.root);
}
