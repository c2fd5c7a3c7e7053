/** The Fair scheduler's placement rules. The first that gives an application a queue decides. */
import type { User } from "@howdah/config";
import { type Configuration, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Section } from "./fair-file";
import { findQueue, type QueueRules, refuseUnknownQueue } from "./plan";

type Rule = (user: User, asked: string | undefined) => string | undefined;

interface RuleSpecification {
  name: string;
  creates: boolean;
  queue?: string;
  parent?: RuleSpecification;
}

const nameOf = (userOrGroup: string): string => userOrGroup.replaceAll(".", "_dot_").replace(/[^\w@-]/g, "_");

export function placementOf(
  root: QueueRules,
  policy: Section | undefined,
  config: Configuration,
): (...args: Parameters<Rule>) => string {
  const creates = config.get(settings.fairMakesQueues);
  const usual = ["specified", ...(config.get(settings.fairQueuesByUser) ? ["user"] : []), "default"];
  const specifications =
    policy?.sections("rule").map(readRule) ?? usual.map((name) => ({ name, creates: creates || name === "default" }));
  const rules = specifications.map((specification) => ruleOf(root, specification));
  return (user, asked) => {
    for (const rule of rules) {
      const path = rule(user, asked);
      if (path) return path;
    }
    if (asked && !findQueue(root, asked)) refuseUnknownQueue(root, asked);
    throw new HowdahError("accessDenied", `The queuePlacementPolicy gives this application of ${user.name} no queue.`);
  };
}

const ruleNames = [
  "specified",
  "user",
  "primaryGroup",
  "secondaryGroupExistingQueue",
  "nestedUserQueue",
  "default",
  "reject",
];

function readRule(section: Section): RuleSpecification {
  const name = ruleNames.find((known) => known.toLowerCase() === section.name.toLowerCase());
  if (!name) return section.refuse(`is none of the rules ${ruleNames.join(", ")}.`);
  const [parent] = section.sections("rule").map(readRule);
  if (name === "nestedUserQueue" && !parent) section.refuse("needs a rule inside it.");
  return {
    name,
    creates: section.flag("create") ?? true,
    queue: section.attribute("queue"),
    parent,
  };
}

/** @param isParent What it finds is to hold a user's queue. */
function ruleOf(root: QueueRules, { name, creates, queue, parent }: RuleSpecification, isParent = false): Rule {
  const usable = (given: string | undefined, mayCreate = creates): string | undefined => {
    if (given === undefined) return undefined;
    const declared = findQueue(root, given);
    if (declared) return Boolean(declared.children) === isParent || name === "specified" ? declared.path : undefined;
    return mayCreate ? newPath(root, given) : undefined;
  };
  const findParent = parent && ruleOf(root, parent, true);
  const below = (own: string, ...args: Parameters<Rule>): string | undefined => {
    const above = findParent ? findParent(...args) : "root";
    return above && usable(`${above}.${nameOf(own)}`);
  };
  return (user, asked) => {
    // As on most systems, a user without groups counts as being in one of the same name.
    const [primary = user.name, ...secondary] = user.groups;
    if (name === "specified") return usable(asked);
    if (name === "user" || name === "nestedUserQueue") return below(user.name, user, asked);
    if (name === "primaryGroup") return below(primary, user, asked);
    if (name === "default") return usable(queue ?? "default");
    if (name === "secondaryGroupExistingQueue")
      return secondary.map((group) => usable(nameOf(group), false)).find(Boolean);
    throw new HowdahError("accessDenied", `The queuePlacementPolicy rejects this application of ${user.name}.`);
  };
}

/** Undefined if it would lie below a leaf. */
export function newPath(root: QueueRules, name: string): string | undefined {
  if (!/^[\w@-]+(\.[\w@-]+)*$/.test(name))
    throw new HowdahError("invalidArgument", `"${name}" cannot be a queue's name.`);
  const names = name.replace(/^root\./i, "").split(".");
  for (let depth = names.length - 1; depth > 0; depth--) {
    const above = findQueue(root, names.slice(0, depth).join("."));
    if (above) return above.children && [above.path, ...names.slice(depth)].join(".");
  }
  return ["root", ...names].join(".");
}
