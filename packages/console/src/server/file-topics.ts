import { wayToTrash } from "@howdah/file-systems";
import type { Entry } from "@howdah/hdfs-client";
import { HowdahError, unless, wholeOf } from "@howdah/platform";
import { blocksPerPage, type DirectoryView, type FileView, type Topics } from "../views";
import type { Context } from "./context";
import { byPlace, dataNodeBadge } from "./workers";

type Answer<Name extends keyof Topics> = Promise<ReturnType<Topics[Name]>>;
type Query<Name extends keyof Topics> = Parameters<Topics[Name]>[0];

const entriesPerPage = 100;
const previewBytes = 64 * 1024;
// In a larger cluster, only those that have a replica are shown.
const maxIdleNodes = 24;

export async function path(context: Context, query: Query<"path">): Answer<"path"> {
  const { hdfs, config } = context;
  const status = await hdfs.status(query.path);
  if (!status) throw new HowdahError("notFound", `There is nothing at ${query.path}.`);
  const hasTrash = status.isDirectory
    ? Boolean(await wayToTrash(hdfs, `${status.path.replace(/\/$/, "")}/child`, config).catch(unless("accessDenied")))
    : Boolean(await wayToTrash(hdfs, status.path, config));
  const view = status.isDirectory
    ? directory(context, status, query.after)
    : file(context, status, Number(query.firstBlock) || 0);
  return { ...(await view), hasTrash };
}

async function directory({ hdfs }: Context, status: Entry, after: string): Promise<Omit<DirectoryView, "hasTrash">> {
  const { path: own } = status;
  const page = await hdfs.nameNode.list({ path: own, after });
  const entries = page.entries.slice(0, entriesPerPage);
  const hasSnapshots = status.isSnapshottable && !own.includes("/.snapshot");
  const snapshots = hasSnapshots ? (await hdfs.nameNode.listSnapshots({ path: own })).snapshots : undefined;
  const remaining = page.remaining + page.entries.length - entries.length;
  return { kind: "directory", status, entries, remaining, snapshots: snapshots?.map((snapshot) => snapshot.status) };
}

async function file({ hdfs, watcher }: Context, status: Entry, first: number): Promise<Omit<FileView, "hasTrash">> {
  const [health, { report }] = await Promise.all([hdfs.admin.inspectFile(status), watcher.look()]);
  const blocks = health.blocks.slice(first, first + blocksPerPage).map(({ block, isOpen, live, damaged }, index) => ({
    index: first + index,
    id: block.id,
    length: block.length,
    isOpen,
    live: live.map(({ uuid }) => uuid),
    damaged: damaged.map(({ uuid }) => uuid),
  }));
  const [all, holders] = [report?.nodes ?? [], new Set(blocks.flatMap(({ live, damaged }) => [...live, ...damaged]))];
  const nodes = all
    .filter(({ info, isDead }) => all.length <= maxIdleNodes || isDead || holders.has(info.uuid))
    .map((node) => {
      const { uuid, nodeName: name, rack } = node.info;
      return { uuid, name, rack, state: dataNodeBadge(node), isAway: node.isDead || node.isStale };
    });
  return { kind: "file", status, blockCount: health.blocks.length, blocks, nodes: nodes.sort(byPlace) };
}

export function usage({ hdfs }: Context, query: Query<"usage">): Answer<"usage"> {
  return hdfs.nameNode.getContentSummary({ path: hdfs.resolve(query.path) });
}

export async function preview({ hdfs }: Context, query: Query<"preview">): Answer<"preview"> {
  const reader = await hdfs.open(query.path, { end: previewBytes });
  const start = await wholeOf(reader);
  return {
    text: start.includes(0) ? undefined : new TextDecoder().decode(start),
    isWhole: reader.fileLength <= previewBytes,
  };
}
