/** The Fair scheduler: queues and applications share by weight, above minimum and below maximum shares. */
import { acl, type Configuration, parseXml, settings, valueTypes } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import { largestContainer, maximum, minimum, Section } from "./fair-file";
import { newPath, placementOf } from "./fair-placement";
import { type Amount, findQueue, type Plan, plainQueue, type QueueRules, unlimited, unlimitedResources } from "./plan";

const { boolean, decimal, duration, fraction, integer, noLimitOr, oneOf } = valueTypes;
const [policies, count, seconds] = [oneOf("fair", "drf", "fifo"), integer(0), duration("s", { minMs: 0 })];
const share = noLimitOr(fraction);

export function fairPlan(config: Configuration, { path, bytes }: { path: string; bytes: Buffer | undefined }): Plan {
  const [top = { name: "allocations", attributes: {}, text: "", children: [] }, another] = bytes
    ? parseXml(bytes, path)
    : [];
  if (top.name.toLowerCase() !== "allocations" || another)
    throw new HowdahError("badSetting", `${path} must hold one <allocations> element.`);
  const file = new Section(top, path);
  const tree = new FairTree(file);
  const { root } = tree;
  const runningLimits = new Map(
    file.sections("user").map((user) => [user.name, user.get(count, "maxRunningApps", "maxRunningJobs")]),
  );
  const usualRunningLimit = file.get(count, "userMaxAppsDefault", "userMaxJobsDefault") ?? unlimited;
  return {
    scheduler: "fair",
    root,
    undeclared: (queuePath, parent) => tree.undeclared(queuePath, parent),
    place: placementOf(root, file.sections("queuePlacementPolicy").at(-1), config),
    pathOf: (name) => findQueue(root, name)?.path ?? newPath(root, name),
    maxRunningOf: (user) => runningLimits.get(user) ?? usualRunningLimit,
    localityDelay: () => ({ node: config.get(settings.fairNodeDelay), rack: config.get(settings.fairRackDelay) }),
    preemption: config.get(settings.fairPreempts)
      ? {
          delayMs: config.get(settings.fairKillDelayMs),
          minUtilization: config.get(settings.fairPreemptionUtilization),
        }
      : undefined,
    settingNames: {
      ceiling: "maxResources",
      masterShare: "maxAMShare",
      maxRunning: "maxRunningApps",
      maxRunningOfUser: "maxRunningApps",
    },
    warnings: file.warnings,
  };
}

class FairTree {
  readonly root: QueueRules;
  /** What every queue has unless it says otherwise. */
  private readonly common: Pick<QueueRules, "policy" | "ceiling" | "masterShare" | "maxRunning">;
  private readonly ceilingsOfNewChildren = new Map<string, Amount | undefined>();

  constructor(file: Section) {
    const plain = plainQueue("root");
    this.common = {
      policy:
        file.get(policies, "defaultQueueSchedulingPolicy", "defaultQueueSchedulingMode", "defaultPoolSchedulingMode") ??
        "fair",
      ceiling: file.get(maximum, "queueMaxResourcesDefault") ?? plain.ceiling,
      masterShare: file.get(share, "queueMaxAMShareDefault") ?? plain.masterShare,
      maxRunning: file.get(count, "queueMaxAppsDefault", "poolMaxJobsDefault") ?? unlimited,
    };
    const starvation = {
      guaranteeMs: file.get(seconds, "defaultMinSharePreemptionTimeout") ?? unlimited,
      shareMs: file.get(seconds, "defaultFairSharePreemptionTimeout", "fairSharePreemptionTimeout") ?? unlimited,
      shareFraction: file.get(fraction, "defaultFairSharePreemptionThreshold") ?? plain.starvation.shareFraction,
    };
    const sections = file.sections("queue", "pool");
    const ofRoot = sections.find(({ name }) => name.toLowerCase() === "root");
    if (ofRoot && sections.length > 1) ofRoot.refuse("must hold all other queues, or be left out.");
    const usual = { ...plain, policy: this.parentPolicy, starvation };
    this.root = ofRoot ? this.read(ofRoot, usual) : usual;
    const children = (ofRoot ? this.root.children : this.readChildren(sections, usual)) ?? [];
    const hasDefault = children.some(({ path }) => path === "root.default");
    this.root.children = hasDefault ? children : [...children, this.usualChild("root.default", this.root)];
  }

  undeclared(path: string, parent: QueueRules): QueueRules {
    const usual = this.usualChild(path, parent);
    return { ...usual, ceiling: this.ceilingsOfNewChildren.get(parent.path) ?? usual.ceiling };
  }

  private get parentPolicy(): QueueRules["policy"] {
    return this.common.policy === "fifo" ? "fair" : this.common.policy;
  }

  private usualChild(path: string, { starvation, isPreemptable, maxContainer }: QueueRules): QueueRules {
    return { ...plainQueue(path), ...this.common, starvation, isPreemptable, maxContainer };
  }

  private readChildren(sections: Section[], parent: QueueRules): QueueRules[] {
    return sections.map((section) => {
      if (!/^[\w@-]+$/.test(section.name)) section.refuse("needs a name of letters, digits, - and _.");
      if (sections.find(({ name }) => name === section.name) !== section) section.refuse("is there twice.");
      return this.read(section, this.usualChild(`${parent.path}.${section.name}`, parent));
    });
  }

  private read(queue: Section, usual: QueueRules): QueueRules {
    const sections = queue.sections("queue", "pool");
    const isParent =
      queue.attribute("type")?.toLowerCase() === "parent" || sections.length > 0 || usual.path === "root";
    const policy =
      queue.get(policies, "schedulingPolicy", "schedulingMode") ?? (isParent ? this.parentPolicy : usual.policy);
    if (isParent && policy === "fifo") queue.refuse("holds queues, so its schedulingPolicy cannot be fifo.");
    const rules: QueueRules = {
      ...usual,
      policy,
      guarantee: queue.get(minimum, "minResources") ?? usual.guarantee,
      ceiling: queue.get(maximum, "maxResources") ?? usual.ceiling,
      weight: queue.get(decimal(), "weight") ?? usual.weight,
      masterShare: queue.get(share, "maxAMShare") ?? usual.masterShare,
      maxRunning: queue.get(count, "maxRunningApps", "maxRunningJobs") ?? usual.maxRunning,
      maxContainer: queue.get(largestContainer, "maxContainerAllocation")?.(unlimitedResources) ?? usual.maxContainer,
      submitters: queue.get(acl, "aclSubmitApps") ?? usual.submitters,
      administrators: queue.get(acl, "aclAdministerApps") ?? usual.administrators,
      starvation: {
        guaranteeMs: queue.get(seconds, "minSharePreemptionTimeout") ?? usual.starvation.guaranteeMs,
        shareMs: queue.get(seconds, "fairSharePreemptionTimeout") ?? usual.starvation.shareMs,
        shareFraction: queue.get(fraction, "fairSharePreemptionThreshold") ?? usual.starvation.shareFraction,
      },
      isPreemptable: (queue.get(boolean, "allowPreemptionFrom") ?? true) && usual.isPreemptable,
    };
    if (Object.values(rules.ceiling(unlimitedResources)).includes(0))
      queue.warn("has a maxResources of 0, so nothing can run in it.");
    this.ceilingsOfNewChildren.set(rules.path, queue.get(maximum, "maxChildResources"));
    return { ...rules, children: isParent ? this.readChildren(sections, rules) : undefined };
  }
}
