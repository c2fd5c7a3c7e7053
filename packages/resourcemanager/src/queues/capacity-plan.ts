/** The Capacity scheduler: each queue is guaranteed a part of its parent, and may borrow up to a maximum. */
import type { User } from "@howdah/config";
import { acl, type Configuration, capacityPrefix, priority, settings, valueTypes } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import { combine, dominantShare, noResources, times } from "@howdah/yarn-client";
import { type Capacity, CapacitySettings, capacity, type Mapping, mappings } from "./capacity-settings";
import {
  type Amount,
  findQueue,
  notionalCluster,
  type Plan,
  plainQueue,
  type QueueRules,
  refuseUnknownQueue,
  unlimited,
} from "./plan";

const { boolean, decimal, fraction, ids, integer, noLimitOr, oneOf, percentage } = valueTypes;
const limit = noLimitOr(integer(0));

export function capacityPlan(config: Configuration): Plan {
  const given = new CapacitySettings(config);
  const common: QueueRules = {
    ...plainQueue(""),
    masterShare: given.get("maximum-am-resource-percent", fraction) ?? plainQueue("").masterShare,
    maxRunning: given.get("max-parallel-apps", limit) ?? unlimited,
    userLimit: userLimitOf(given, "", { factor: 1, minFraction: 1 }),
  };
  const root = readQueue(given, "root", common, { guarantee: (cluster) => cluster, weight: 1 });
  root.maxApplications = Math.min(root.maxApplications, given.get("maximum-applications", limit) ?? 10_000);
  // The root has the whole cluster. Reading this checks it, and keeps it out of the warnings.
  given.get("root.capacity", capacity);
  // Memory and vcores always count, which is all that the other calculator would add.
  given.get("resource-calculator", valueTypes.matching(/Dominant|Default/i, "one of Hadoop's two calculators"));

  const pathOf = (name: string): string | undefined => findQueue(root, name, { byLastName: true })?.path;
  const rules = given.get("queue-mappings", mappings) ?? [];
  const mappingsOverride = given.get("queue-mappings-override.enable", boolean) ?? false;
  for (const { queue } of rules)
    if (!queue.includes("%") && !pathOf(queue)) refuse(`queue-mappings names ${queue}, which is no queue.`);
  const runningLimits = new Map(
    given.names
      .filter((name) => /^user\.(.+\.)?max-parallel-apps$/.test(name))
      .map((name) => [name, given.get(name, limit)]),
  );
  const nodeDelay = given.get("node-locality-delay", integer(-1)) ?? 40;
  const rackDelay = given.get("rack-locality-additional-delay", integer(-1)) ?? -1;

  return {
    scheduler: "capacity",
    root,
    undeclared: (path) => ({ ...plainQueue(path), isStopped: true, weight: 0 }),
    place(user, asked) {
      const mapped = asked && !mappingsOverride ? undefined : mappedQueues(rules, user).map(pathOf).find(Boolean);
      return mapped ?? pathOf(asked ?? "default") ?? refuseUnknownQueue(root, asked ?? "default");
    },
    pathOf,
    maxRunningOf: (user) =>
      runningLimits.get(`user.${user.toLowerCase()}.max-parallel-apps`) ??
      runningLimits.get("user.max-parallel-apps") ??
      unlimited,
    // Hadoop counts missed offers, of which each node makes one in a heartbeat.
    localityDelay: (nodes) => ({
      node: Math.min(1, Math.max(0, nodeDelay) / nodes),
      rack: Math.min(1, Math.max(0, rackDelay) / nodes),
    }),
    preemption: config.get(settings.capacityPreempts)
      ? { delayMs: config.get(settings.capacityKillDelayMs), minUtilization: 0 }
      : undefined,
    settingNames: {
      ceiling: "maximum-capacity",
      masterShare: "maximum-am-resource-percent",
      maxRunning: "max-parallel-apps",
      maxRunningOfUser: "user.max-parallel-apps",
    },
    warnings: given.warnings,
  };
}

/** @param above Its parent's rules or, for the root, those of all queues. */
function readQueue(
  given: CapacitySettings,
  path: string,
  above: QueueRules,
  portion: Pick<QueueRules, "guarantee" | "weight">,
  common = above,
): QueueRules {
  const get: CapacitySettings["get"] = (name, type) => given.get(`${path}.${name}`, type);
  const names = get("queues", ids) ?? (path === "root" ? ["default"] : undefined);
  const maximum = get("maximum-capacity", capacity) ?? { percent: 100 };
  if ("weight" in maximum) refuse(`${path}.maximum-capacity cannot be a weight.`);
  const plain = plainQueue(path);
  const rules: QueueRules = {
    ...plain,
    ...portion,
    policy: names
      ? (get("ordering-policy", oneOf("utilization", "priority-utilization")) ?? "utilization")
      : (get("ordering-policy", oneOf("fifo", "fair")) ?? "fifo"),
    ceiling: partOf(above.ceiling, maximum, unlimited),
    priority: get("priority", integer(-(2 ** 31))) ?? 0,
    isStopped: get("state", oneOf("running", "stopped")) === "stopped" || above.isStopped,
    masterShare: get("maximum-am-resource-percent", fraction) ?? above.masterShare,
    maxApplications: get("maximum-applications", limit) ?? unlimited,
    maxRunning: get("max-parallel-apps", limit) ?? common.maxRunning,
    maxContainer: {
      memoryMb: get("maximum-allocation-mb", limit) ?? above.maxContainer.memoryMb,
      vcores: get("maximum-allocation-vcores", limit) ?? above.maxContainer.vcores,
    },
    userLimit: userLimitOf(given, `${path}.`, common.userLimit),
    defaultPriority: get("default-application-priority", priority) ?? 0,
    submitters: get("acl_submit_applications", acl) ?? plain.submitters,
    administrators: get("acl_administer_queue", acl) ?? plain.administrators,
    starvation: { ...plain.starvation, guaranteeMs: 0 },
    isPreemptable: !(get("disable_preemption", boolean) ?? !above.isPreemptable),
  };
  const paths = names?.map((name) => `${path}.${name}`);
  const capacities = (paths ?? []).map(
    (child) => given.get(`${child}.capacity`, capacity) ?? { percent: paths?.length === 1 ? 100 : 0 },
  );
  const portions = divide(rules, capacities);
  rules.children = paths?.map((child, index) =>
    readQueue(given, child, rules, portions[index] as typeof portion, common),
  );
  return rules;
}

function userLimitOf(given: CapacitySettings, prefix: string, usual: QueueRules["userLimit"]): QueueRules["userLimit"] {
  const percent = given.get(`${prefix}minimum-user-limit-percent`, percentage);
  return {
    factor: given.get(`${prefix}user-limit-factor`, noLimitOr(decimal())) ?? usual.factor,
    minFraction: percent === undefined ? usual.minFraction : percent / 100,
  };
}

/** What is borrowed is shared in the proportion of the guarantees. */
function divide({ path, guarantee }: QueueRules, capacities: Capacity[]): Pick<QueueRules, "guarantee" | "weight">[] {
  if (new Set(capacities.flatMap(Object.keys)).size > 1)
    refuse(`${path}.queues must each have a capacity, and all of one kind: percentages, weights or amounts.`);
  const total = capacities.reduce(
    (sum, each) => sum + ("percent" in each ? each.percent : "weight" in each ? each.weight : 0),
    0,
  );
  if (capacities.some((each) => "percent" in each) && total > 0 && Math.abs(total - 100) > 0.05)
    refuse(`${path}.queues have capacities that add up to ${Number(total.toFixed(3))}, not to 100.`);
  return capacities.map((each) => {
    const own = partOf(guarantee, "weight" in each ? { percent: (100 * each.weight) / (total || 1) } : each, 0);
    return { guarantee: own, weight: dominantShare(own(notionalCluster), guarantee(notionalCluster)) };
  });
}

/** @param unnamed What an amount has of a resource that it does not mention. */
function partOf(whole: Amount, part: Exclude<Capacity, { weight: number }>, unnamed: number): Amount {
  if ("percent" in part) return (cluster) => times(whole(cluster), part.percent / 100);
  const amount = { ...combine(() => unnamed, noResources), ...part.absolute };
  return (cluster) => combine(Math.min, amount, whole(cluster));
}

function mappedQueues(rules: Mapping[], { name: user, groups }: User): string[] {
  const [primary = user, secondary = primary] = groups;
  return rules
    .filter(({ kind, name }) => (kind === "u" ? name === "%user" || name === user : groups.includes(name)))
    .map(({ queue }) =>
      queue.replace(/%(user|primary_group|secondary_group)/g, (word) =>
        (word === "%user" ? user : word === "%primary_group" ? primary : secondary).replaceAll(".", "_dot_"),
      ),
    );
}

function refuse(problem: string): never {
  throw new HowdahError("badSetting", capacityPrefix + problem);
}
