/** Whose turn it is. Each queue ranks its children by its own policy. */
import type { Resources } from "@howdah/rpc/generated/yarn";
import { dominantShare, minus } from "@howdah/yarn-client";
import { type QueueRules, unlimited } from "../queues/plan";
import { type ApplicationStanding, forkOf, type Standing, type Standings } from "./standings";

/** Compared number by number, and the lower goes first. */
type Rank = number[];

const memoryOf = ({ memoryMb }: Resources): Resources => ({ memoryMb, vcores: 0 });

/** How much of its guarantee it has. */
function fulfilment({ used, guarantee }: Standing): number {
  return guarantee.memoryMb + guarantee.vcores > 0 ? dominantShare(used, guarantee) : unlimited;
}

/** Those below their guarantee come first. The others go by what they have for their weight. */
function fairRank(standing: Standing, cluster: Resources): Rank {
  return [
    Math.min(1, fulfilment(standing)),
    standing.weight > 0 ? dominantShare(standing.used, cluster) / standing.weight : unlimited,
  ];
}

const ranks: Record<QueueRules["policy"], (standing: Standing, cluster: Resources) => Rank> = {
  fifo: ({ priority }) => [-priority],
  fair: (standing, cluster) => fairRank(standing, memoryOf(cluster)),
  drf: fairRank,
  utilization: (standing, cluster) => [fulfilment(standing), dominantShare(standing.used, cluster)],
  "priority-utilization": (standing) => [fulfilment(standing) < 1 ? 0 : 1, -standing.priority, fulfilment(standing)],
};

function compare(a: Rank, b: Rank): number {
  const index = a.findIndex((number, position) => number !== b[position]);
  return index < 0 ? 0 : (a[index] as number) - (b[index] as number);
}

/** The applications that want something, the most deserving first. */
export function* turns(standings: Standings, from: Standing = standings.root): Iterable<ApplicationStanding> {
  if ("application" in from) return yield from;
  const ranked = from.children
    .filter(({ pending }) => pending.vcores > 0)
    .map((child) => ({ child, rank: [...ranks[from.rules.policy](child, standings.cluster), child.seniority] }))
    .sort((a, b) => compare(a.rank, b.rank));
  for (const { child } of ranked) yield* turns(standings, child);
}

/** Whether the waiter would get a container that the holder gave back. */
export function wouldInherit(waiter: Standing, holder: Standing, container: Resources, cluster: Resources): boolean {
  const { queue, sides } = forkOf(waiter, holder);
  const rankOf = (side: Standing): Rank => [...ranks[queue.rules.policy](side, cluster), side.seniority];
  return compare(rankOf(sides[0]), rankOf({ ...sides[1], used: minus(sides[1].used, container) })) < 0;
}
