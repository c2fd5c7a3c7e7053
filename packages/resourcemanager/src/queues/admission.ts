/** Who may do what in which queue. */
import type { User } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { describeResources, fitsIn } from "@howdah/yarn-client";
import type { Application } from "../application";
import { lineageOf, type Plan, type QueueRules } from "./plan";

export function mayAdminister(plan: Plan, path: string, user: User): boolean {
  return lineageOf(plan, path).some(({ administrators }) => administrators(user));
}

export function maySubmit(plan: Plan, path: string, user: User): boolean {
  return lineageOf(plan, path).some(({ submitters }) => submitters(user)) || mayAdminister(plan, path, user);
}

/** Gives the queue's rules, if it takes one more application from this user. */
export function admit(plan: Plan, path: string, user: User, others: Iterable<Application>): QueueRules {
  const lineage = lineageOf(plan, path);
  const leaf = lineage.at(-1) as QueueRules;
  if (leaf.children) refuse(`${path} holds other queues. Applications go into one of those.`);
  if (leaf.isStopped) refuse(`The queue ${path} is stopped, and takes no applications.`);
  if (!maySubmit(plan, path, user))
    throw new HowdahError("accessDenied", `${user.name} may not submit applications to the queue ${path}.`);
  const queues = [...others].map(({ report }) => `${report.queue}.`);
  for (const { path: above, maxApplications } of lineage) {
    if (queues.filter((queue) => queue.startsWith(`${above}.`)).length >= maxApplications)
      refuse(`The queue ${above} already has ${maxApplications} applications, which is its maximum-applications.`);
  }
  return leaf;
}

export function requireAllowedSize({ path, maxContainer }: QueueRules, size: Resources): void {
  if (fitsIn(size, maxContainer)) return;
  const most = size.memoryMb > maxContainer.memoryMb ? `${maxContainer.memoryMb} MB` : `${maxContainer.vcores} vcores`;
  refuse(`A container of ${describeResources(size)} cannot be granted: the queue ${path} allows up to ${most}.`);
}

function refuse(problem: string): never {
  throw new HowdahError("invalidArgument", problem);
}
