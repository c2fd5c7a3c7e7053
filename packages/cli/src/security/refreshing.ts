/** Hadoop has a command for each part of the policy. Here, each reads all of it again. */
import { type Configuration, federation } from "@howdah/config";
import { isError, messageOf } from "@howdah/platform";
import { type Action, parseOptions } from "../admin/tool";
import { type MasterRole, mastersOf } from "../masters";
import { warn } from "../output";
import { withPolicy } from "./connection";

const subjects = {
  "-refreshServiceAcl": "service acl",
  "-refreshUserToGroupsMappings": "user to groups mapping",
  "-refreshSuperUserGroupsConfiguration": "super user groups configuration",
};

export function policyCommands(role: MasterRole): Record<string, Action<{ config: Configuration }>> {
  const all = Object.entries({ ...subjects, ...(role === "ResourceManager" && { "-refreshAdminAcls": "" }) });
  const actionFor = (subject: string, index: number): Action<{ config: Configuration }> => ({
    operands: "",
    about:
      index > 0
        ? "The same."
        : "On a secure cluster, read hadoop-policy.xml, the administrators, the proxy users and the groups again.",
    async run({ config }, args) {
      parseOptions(args, {});
      await refresh(role, config);
      if (role === "NameNode") console.log(`Refresh ${subject} successful`);
    },
  });
  return Object.fromEntries(all.map(([name, subject], index) => [name, actionFor(subject, index)]));
}

/** A master that is down reads the files when it starts. */
async function refresh(role: MasterRole, config: Configuration): Promise<void> {
  const masters =
    role === "NameNode" ? federation(config).flatMap((namespace) => namespace.masters) : mastersOf(role, config);
  const outcomes = await Promise.allSettled(
    masters.map(async ({ address }) => withPolicy(config, { role, address }, (policy) => policy.refreshPolicy({}))),
  );
  const failures = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  const grave =
    failures.length === masters.length ? failures[0] : failures.find((error) => !isError(error, "unreachable"));
  if (grave) throw grave;
  const warnings = outcomes.flatMap((each) =>
    each.status === "fulfilled" ? each.value.warnings : messageOf(each.reason),
  );
  for (const warning of new Set(warnings)) warn(warning);
}
