import { HowdahError } from "@howdah/platform";
import type { SetAttributesRequest } from "@howdah/rpc/generated/namenode";
import type { Empty } from "@howdah/rpc/generated/rpc";
import type { MutationContext } from "./operation";
import { resolveExisting } from "./paths";
import { requireRoom } from "./quotas";

const maxPrincipalLength = 255;
const maxReplication = 512;

export function checkReplication(replication: number): void {
  if (replication >= 1 && replication <= maxReplication) return;
  throw new HowdahError("invalidArgument", `Replication must be from 1 to ${maxReplication}, not ${replication}`);
}

export function setAttributes(context: MutationContext, { path, ...attributes }: SetAttributesRequest): Empty {
  const { namespace, access } = context;
  const { mode, owner, group, modifiedMs, accessedMs, replication } = attributes;
  if (replication !== undefined) checkReplication(replication);
  if (mode !== undefined && mode > 0o1777) {
    throw new HowdahError("invalidArgument", `${mode.toString(8)} is not a mode: HDFS has none above 1777`);
  }
  if ([owner, group].some((name) => name !== undefined && (name === "" || name.length > maxPrincipalLength))) {
    throw new HowdahError("invalidArgument", `An owner or a group has 1 to ${maxPrincipalLength} characters`);
  }

  const inode = resolveExisting(context, path);
  if ((mode ?? owner ?? group) !== undefined) access.requireOwner(inode);
  if ((modifiedMs ?? accessedMs ?? replication) !== undefined) access.require(inode, "WRITE");
  if (replication !== undefined && namespace.inodes.isDirectory(inode)) {
    throw new HowdahError("notAFile", `Path is not a file: ${path}`);
  }
  if (!access.isUnrestricted && owner !== undefined && owner !== access.user) {
    throw new HowdahError(
      "accessDenied",
      `User ${access.user} is not a super user (non-super user cannot change owner).`,
    );
  }
  if (!access.isUnrestricted && group !== undefined && !access.isInGroup(group)) {
    throw new HowdahError("accessDenied", `User ${access.user} does not belong to ${group}`);
  }
  if (replication !== undefined) {
    const more = replication - namespace.inodes.replication(inode);
    requireRoom(context, inode, () => ({ bytes: more * namespace.quotas.reservedLength(inode) }));
  }
  context.edit({ kind: "setAttributes", setAttributes: { id: namespace.inodes.id(inode), ...attributes } });
  return {};
}
