/** Owner, group, mode and ACL checks, as in POSIX, with the messages that Hadoop's users search for. */

import { type Configuration, settings } from "@howdah/config";
import { formatMode, HowdahError, parseAcl } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { People } from "@howdah/security";
import type { Inode } from "../namespace/inodes";
import { type Namespace, nameNodeHolder } from "../namespace/namespace";
import { LiveView, type View } from "../namespace/views";

/** In the order of their mode bits. */
export const actions = [
  "NONE",
  "EXECUTE",
  "WRITE",
  "WRITE_EXECUTE",
  "READ",
  "READ_EXECUTE",
  "READ_WRITE",
  "ALL",
] as const;

export const stickyBit = 0o1000;

export interface AccessPolicy {
  isEnforced: boolean;
  superUser: string;
  superGroup: string;
  people: People;
  /** Its callers are who they say. */
  isSecure: boolean;
}

export function accessPolicy(host: Host, config: Configuration): AccessPolicy {
  return {
    isEnforced: config.get(settings.permissionsEnabled),
    superUser: host.userName,
    superGroup: config.get(settings.superGroup),
    people: new People(host, config),
    isSecure: host.gate !== undefined,
  };
}

/** What one user may do. */
export class Access {
  readonly isUnrestricted: boolean;

  constructor(
    readonly user: string,
    readonly policy: AccessPolicy,
    private readonly namespace: Namespace,
  ) {
    this.isUnrestricted = !policy.isEnforced || user === policy.superUser || this.isInGroup(policy.superGroup);
  }

  isInGroup(group: string): boolean {
    return this.policy.people.called(this.user).groups.includes(group);
  }

  require(subject: Inode | View, action: (typeof actions)[number]): void {
    if (this.isUnrestricted || this.allows(this.viewOf(subject), actions.indexOf(action))) return;
    throw this.denied(`: user=${this.user}, access=${action}, inode=${this.describe(subject)}`);
  }

  requireSuperUser(): void {
    if (this.isUnrestricted) return;
    throw new HowdahError("accessDenied", `Access denied for user ${this.user}. Superuser privilege is required`);
  }

  requireOwner(inode: Inode): void {
    if (this.isUnrestricted || this.owns(inode)) return;
    throw this.denied(`. user=${this.user} is not the owner of inode=${this.viewOf(inode).path}`);
  }

  /** A lease's holder is a name that others can learn or guess, so on a secure cluster it proves nothing alone. */
  requireWriter(file: Inode, holder: string): void {
    if (!this.policy.isSecure) return;
    if (holder === nameNodeHolder) throw this.denied(`. Only the NameNode is ${holder}`);
    if (!this.owns(file)) this.require(file, "WRITE");
  }

  /** Taking an entry out of a directory, which the sticky bit leaves to the owner of either. */
  requireUnlink(inode: Inode, directory: Inode): void {
    this.require(directory, "WRITE");
    const isSticky = (this.namespace.inodes.mode(directory) & stickyBit) !== 0;
    if (this.isUnrestricted || !isSticky || this.owns(inode) || this.owns(directory)) return;
    throw this.denied(
      ` by sticky bit: user=${this.user}, path=${this.describe(inode)}, parent=${this.describe(directory)}`,
    );
  }

  /** Removing all that is below an inode. */
  requireEmptying(top: Inode): void {
    if (this.isUnrestricted) return;
    const { inodes } = this.namespace;
    for (const directory of inodes.directoriesWithin(top)) {
      if (inodes.childCount(directory) === 0) continue;
      this.require(directory, "ALL");
      if (!(inodes.mode(directory) & stickyBit) || this.owns(directory)) continue;
      for (const child of inodes.childrenAfter(directory, "", Number.POSITIVE_INFINITY).children)
        this.requireUnlink(child, directory);
    }
  }

  /** The first class that the user falls into decides: owner, named user, any of the groups, others. */
  private allows({ owner, group, mode, acl }: View, needed: number): boolean {
    const grants = (rights: number): boolean => (rights & needed) === needed;
    if (owner === this.user) return grants(mode >> 6);
    const entries = acl ? parseAcl(acl).filter(({ isDefault }) => !isDefault) : [];
    if (entries.length === 0) return grants(this.isInGroup(group) ? mode >> 3 : mode);
    const own = entries.filter(({ kind, name }) => kind === "user" && name === this.user);
    const matching =
      own.length > 0 ? own : entries.filter(({ kind, name }) => kind === "group" && this.isInGroup(name || group));
    return matching.length > 0 ? matching.some(({ rights }) => grants(rights & (mode >> 3))) : grants(mode);
  }

  private viewOf(subject: Inode | View): View {
    return typeof subject === "number" ? new LiveView(this.namespace, subject) : subject;
  }

  private owns(inode: Inode): boolean {
    return this.namespace.inodes.owner(inode) === this.user;
  }

  private denied(detail: string): HowdahError {
    return new HowdahError("accessDenied", `Permission denied${detail}`);
  }

  private describe(subject: Inode | View): string {
    const { path, owner, group, mode, isDirectory } = this.viewOf(subject);
    return `"${path}":${owner}:${group}:${formatMode(mode, isDirectory)}`;
  }
}
