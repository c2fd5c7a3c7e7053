import { trashName } from "@howdah/hdfs-client/trash";
import { HowdahError } from "@howdah/platform";
import type { EditAddInode } from "@howdah/rpc/generated/edits";
import type {
  DeleteReply,
  DeleteRequest,
  MakeDirectoriesRequest,
  MoveReply,
  MoveRequest,
  RenameRequest,
} from "@howdah/rpc/generated/namenode";
import type { Empty } from "@howdah/rpc/generated/rpc";
import { type Inode, root } from "../namespace/inodes";
import type { Footprint } from "../namespace/quotas";
import { inheritance } from "./acls";
import type { MutationContext } from "./operation";
import { checkCreatable, type Resolved, requireParent, resolve, resolveExisting } from "./paths";
import { requireRoom } from "./quotas";
import { requireNoNesting, requireNoSnapshotsWithin } from "./snapshots";

const defaultDirectoryMode = 0o755;
const modeBits = 0o1777;

export function makeDirectories(
  context: MutationContext,
  { path, needsParent, ...modes }: MakeDirectoriesRequest,
): Empty {
  const resolved = resolve(context, path);
  if (needsParent) requireParent(resolved);
  if (resolved.inode === undefined) addPath(context, resolved, modes);
  else if (!context.namespace.inodes.isDirectory(resolved.inode)) {
    throw new HowdahError("alreadyExists", `Path is not a directory: ${path}`);
  }
  return {};
}

export function claimDirectory(
  context: MutationContext,
  { path, needsParent, ...modes }: MakeDirectoriesRequest,
): Empty {
  const resolved = resolve(context, path);
  if (needsParent) requireParent(resolved);
  if (resolved.inode !== undefined) throw new HowdahError("alreadyExists", `File exists: ${path}`);
  addPath(context, resolved, modes);
  return {};
}

/** Adds the missing part of a path: directories, and at its end a directory or a file. Returns that one's id. */
export function addPath(
  context: MutationContext,
  resolved: Resolved,
  last: Pick<EditAddInode, "mode" | "file"> & { unmaskedMode?: number; isReplacement?: boolean },
): number {
  const { namespace, access } = context;
  const { inodes } = namespace;
  const { names, deepest, missing } = resolved;
  checkCreatable(context, resolved);
  // Everyone may make their own /user/NAME, so that a new user's first command works.
  const existingDepth = names.length - missing.length;
  const directoryDepth = last.file ? names.length - 1 : names.length;
  const makesHome = names[0] === "user" && names[1] === access.user && existingDepth < 2 && directoryDepth >= 2;
  if (!makesHome) access.require(deepest, "WRITE");
  if (!last.isReplacement) requireRoom(context, deepest, () => ({ names: missing.length }));

  const group = inodes.group(deepest);
  // The owner must be able to go on from a directory that is made on the way.
  const parentMode = last.file ? (inodes.mode(deepest) & 0o777) | 0o300 : last.mode | 0o300;
  let parentId = inodes.id(deepest);
  for (const [index, name] of missing.entries()) {
    const isLast = index === missing.length - 1;
    const isHomesParent = makesHome && existingDepth + index === 0;
    const owner = isHomesParent ? access.policy.superUser : access.user;
    const mode =
      (isHomesParent ? defaultDirectoryMode : isLast ? last.mode : parentMode & defaultDirectoryMode) & modeBits;
    const askedMode = isLast ? (last.unmaskedMode ?? last.mode) : 0o777;
    const inherited = inheritance(inodes.acl(inodes.rows.find(parentId) as Inode), askedMode, !(isLast && last.file));
    const addInode = {
      id: inodes.rows.nextId(),
      parentId,
      name,
      owner,
      group,
      mode: inherited?.mode ?? mode,
      file: isLast ? last.file : undefined,
    };
    context.edit({ kind: "addInode", addInode });
    if (inherited?.acl) context.edit({ kind: "setAcl", setAcl: { id: addInode.id, entries: inherited.acl } });
    parentId = addInode.id;
  }
  return parentId;
}

export function remove(context: MutationContext, { path, recursive }: DeleteRequest): DeleteReply {
  const { inodes } = context.namespace;
  const { inode } = resolve(context, path);
  if (inode === undefined) return { existed: false };
  if (!recursive && inodes.childCount(inode) > 0) throw new HowdahError("notEmpty", `Directory is not empty: ${path}`);
  requireUnlink(context, inode);
  context.access.requireEmptying(inode);
  context.cluster.reclaimer.remove(inode);
  return { existed: true };
}

export function rename(context: MutationContext, { from, to, overwrite }: RenameRequest): Empty {
  const { namespace, access } = context;
  const { inodes, quotas } = namespace;
  const source = resolveExisting(context, from);
  const target = resolve(context, to);
  requireUnlink(context, source);
  checkCreatable(context, target);
  requireParent(target);
  if (target.inode === source || (target.inode !== undefined && !overwrite)) {
    throw new HowdahError("alreadyExists", `File exists: ${to}`);
  }
  if (inodes.isWithin(target.deepest, source)) {
    throw new HowdahError("invalidArgument", `Cannot move ${from} into itself, as ${to}`);
  }

  const parent = target.inode === undefined ? target.deepest : requireUnlink(context, target.inode);
  access.require(parent, "WRITE");
  // The NameNode empties a trash with the superuser's rights.
  if (target.names.includes(trashName) && !from.split("/").includes(trashName)) access.requireEmptying(source);
  requireNoNesting(context, source, parent);
  const growth = (): Footprint => {
    const { names, bytes } = quotas.footprintOf(source);
    const freed = target.inode === undefined ? { names: 0, bytes: 0 } : quotas.footprintOf(target.inode);
    return { names: names - freed.names, bytes: bytes - freed.bytes };
  };
  requireRoom(context, parent, growth, quotas.enteredBy(inodes.parent(source), parent));
  if (target.inode !== undefined) {
    if (inodes.isDirectory(source) !== inodes.isDirectory(target.inode)) {
      throw new HowdahError("alreadyExists", `${from} cannot replace ${to}: only one of them is a directory`);
    }
    if (inodes.childCount(target.inode) > 0) throw new HowdahError("notEmpty", `Directory is not empty: ${to}`);
    context.edit({ kind: "remove", remove: { id: inodes.id(target.inode) } });
  }
  const name = target.names.at(-1) as string;
  context.edit({ kind: "move", move: { id: inodes.id(source), parentId: inodes.id(parent), name } });
  return {};
}

export function move(context: MutationContext, { from, to }: MoveRequest): MoveReply {
  const { inodes } = context.namespace;
  const [{ inode: source }, given] = [resolve(context, from), resolve(context, to)];
  if (source === undefined || source === root) return { isMoved: false };
  const movesInside = given.inode !== undefined && inodes.isDirectory(given.inode);
  const target = movesInside ? resolve(context, `/${[...given.names, inodes.name(source)].join("/")}`) : given;
  if (target.inode === source) return { isMoved: true };
  checkCreatable(context, target);
  if (target.missing.length !== 1 || inodes.isWithin(target.deepest, source)) return { isMoved: false };
  rename(context, { from, to: target.path, overwrite: false });
  return { isMoved: true };
}

/** Returns the directory that holds the inode. */
function requireUnlink(context: MutationContext, inode: Inode): Inode {
  const { namespace, access } = context;
  if (inode === root) throw new HowdahError("invalidArgument", "The root directory cannot be moved or removed");
  const parent = namespace.inodes.parent(inode) as Inode;
  access.requireUnlink(inode, parent);
  requireNoSnapshotsWithin(context, inode);
  return parent;
}
