import type {
  CheckAccessRequest,
  ContentSummary,
  Listing,
  ListRequest,
  PathRequest,
  StatusReply,
} from "@howdah/rpc/generated/namenode";
import type { Empty } from "@howdah/rpc/generated/rpc";
import type { Inode } from "../namespace/inodes";
import { noUsage } from "../namespace/snapshots";
import { everyView, type Page, type View } from "../namespace/views";
import { actions } from "./access";
import type { Context } from "./operation";
import { existingView, findView } from "./paths";
import { snapshotUsageWithin } from "./quotas";

const entriesPerPage = 1000;

export function getStatus(context: Context, { path }: PathRequest): StatusReply {
  return { status: findView(context, path)?.status() };
}

/** A file lists as itself, with no name. */
export function pageAt(context: Context, { path, after }: ListRequest): Page & { isFile?: true } {
  const view = existingView(context, path);
  if (!view.isDirectory) return { children: [view], remaining: 0, isFile: true };
  context.access.require(view, "READ_EXECUTE");
  return view.childrenAfter(after, entriesPerPage);
}

export function list(context: Context, request: ListRequest): Listing {
  const { children, remaining, isFile } = pageAt(context, request);
  return { entries: children.map((child) => child.status(isFile ? "" : child.name)), remaining };
}

export function getContentSummary(context: Context, { path }: PathRequest): ContentSummary {
  const { namespace, access } = context;
  const top = existingView(context, path);
  const summary = noUsage();
  const count = (subject: View | Inode, length: number, replication: number): true => {
    if (replication === 0) access.require(subject, "READ_EXECUTE");
    summary[replication === 0 ? "directoryCount" : "fileCount"]++;
    summary.length += length;
    summary.spaceConsumed += length * replication;
    return true;
  };
  if (!top.inode) {
    for (const view of everyView(top)) count(view, view.status().length, view.status().replication);
    return { ...summary, snapshots: noUsage() };
  }
  const { inodes } = namespace;
  inodes.everyWithin(top.inode, (inode) => count(inode, namespace.fileLength(inode), inodes.replication(inode)));
  const { names, bytes } = namespace.quotas.byId.get(namespace.inodes.id(top.inode))?.limits ?? {};
  return { ...summary, nameQuota: names, spaceQuota: bytes, snapshots: snapshotUsageWithin(namespace, top.inode) };
}

export function checkAccess(context: Context, { path, access }: CheckAccessRequest): Empty {
  context.access.require(existingView(context, path), actions[access] ?? "ALL");
  return {};
}
