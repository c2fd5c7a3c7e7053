/** What the three schedulers' settings all come down to: a tree of queues with rules. One engine follows them. */
import type { Acl, User, ValueType } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { noResources } from "@howdah/yarn-client";

/** It may depend on the size of the cluster, which changes. */
export type Amount = (cluster: Resources) => Resources;

export interface QueueRules {
  /** Such as root.sales.reports. */
  path: string;
  /** Undefined for a leaf, which holds applications. */
  children: QueueRules[] | undefined;
  /** How it chooses among its children or its applications. */
  policy: "fifo" | "fair" | "drf" | "utilization" | "priority-utilization";
  guarantee: Amount;
  ceiling: Amount;
  /** Its part of what is left over, against its siblings'. */
  weight: number;
  priority: number;
  isStopped: boolean;
  /** How much of its ceiling may go to ApplicationMasters. */
  masterShare: number;
  /** Further ones are refused. */
  maxApplications: number;
  /** Further ones wait. */
  maxRunning: number;
  maxContainer: Resources;
  /** A user may have so many times the guarantee and, however many others wait, this fraction of the queue. */
  userLimit: { factor: number; minFraction: number };
  defaultPriority: number;
  /** Whoever may in a queue may in those below it too. */
  submitters: Acl;
  administrators: Acl;
  /** How long it may be below its guarantee, or below a fraction of its share, before others' containers are killed. */
  starvation: { guaranteeMs: number; shareMs: number; shareFraction: number };
  isPreemptable: boolean;
}

export interface Plan {
  scheduler: "capacity" | "fair" | "fifo";
  root: QueueRules;
  /** The rules of a leaf that no file names: one made at submission, or one that was removed while in use. */
  undeclared(path: string, parent: QueueRules): QueueRules;
  /** The path of an application's queue. It may refuse. */
  place(user: User, asked: string | undefined): string;
  /** The path that a name stands for, if it stands for any. */
  pathOf(name: string): string | undefined;
  maxRunningOf(user: string): number;
  /** For how many heartbeats a container waits for a node that it has asked for, and then for its rack. */
  localityDelay(nodes: number): { node: number; rack: number };
  preemption?: { delayMs: number; minUtilization: number };
  /** What a user would have to change, for the limits whose names differ between the schedulers. */
  settingNames: Record<"ceiling" | "masterShare" | "maxRunning" | "maxRunningOfUser", string>;
  warnings: string[];
}

export const unlimited = Number.POSITIVE_INFINITY;

export const unlimitedResources: Resources = { memoryMb: unlimited, vcores: unlimited };

/** Any size will do for comparing amounts with each other. */
export const notionalCluster: Resources = { memoryMb: 2 ** 30, vcores: 2 ** 20 };

export function plainQueue(path: string): QueueRules {
  return {
    path,
    children: undefined,
    policy: "fifo",
    guarantee: () => noResources,
    ceiling: (cluster) => cluster,
    weight: 1,
    priority: 0,
    isStopped: false,
    masterShare: 0.5,
    maxApplications: unlimited,
    maxRunning: unlimited,
    maxContainer: unlimitedResources,
    userLimit: { factor: unlimited, minFraction: 1 },
    defaultPriority: 0,
    submitters: () => path === "root",
    administrators: () => false,
    starvation: { guaranteeMs: unlimited, shareMs: unlimited, shareFraction: 0.5 },
    isPreemptable: true,
  };
}

export function everyQueue(top: QueueRules): QueueRules[] {
  return [top, ...(top.children ?? []).flatMap(everyQueue)];
}

/** The rules from the root down to a queue, whether it is declared or not. */
export function lineageOf(plan: Plan, path: string): QueueRules[] {
  const lineage = [plan.root];
  for (let parent = plan.root; parent.path !== path; lineage.push(parent)) {
    const declared = parent.children?.find(
      (child) => child.path === path || (child.children && path.startsWith(`${child.path}.`)),
    );
    parent = declared ?? plan.undeclared(path, parent);
  }
  return lineage;
}

/** A declared queue by its path, with or without "root.", in any letter case if that leaves no doubt. */
export function findQueue(root: QueueRules, name: string, { byLastName = false } = {}): QueueRules | undefined {
  const isMeant = (path: string, given: string): boolean =>
    path === given || path === `root.${given}` || (byLastName && path.endsWith(`.${given}`));
  const all = everyQueue(root);
  const exact = all.filter(({ path }) => isMeant(path, name));
  const found = exact.length > 0 ? exact : all.filter(({ path }) => isMeant(path.toLowerCase(), name.toLowerCase()));
  if (found.length <= 1) return found[0];
  throw new HowdahError("invalidArgument", `${name} may be ${found.map(({ path }) => path).join(" or ")}. Say which.`);
}

export function refuseUnknownQueue(root: QueueRules, name: string): never {
  const leaves = everyQueue(root).flatMap(({ path, children }) => (children ? [] : path));
  throw new HowdahError("invalidArgument", `There is no queue "${name}". The cluster has ${leaves.join(", ")}.`);
}

export function parseOrRefuse<T>(type: ValueType<T>, text: string, subject: string): T {
  const value = type.parse(type.keepsSpaces ? text : text.trim());
  if (value !== undefined) return value;
  throw new HowdahError("badSetting", `${subject} is "${text.trim()}", but it must be ${type.allowed}.`);
}
