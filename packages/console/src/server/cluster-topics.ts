import type { QueueList } from "@howdah/rpc/generated/resourcemanager";
import type { Overview, Summary, WorkerView } from "../views";
import type { Context } from "./context";
import { healthOf } from "./health";
import type { Look } from "./watcher";
import { workerBadge } from "./workers";

const sum = <T>(items: T[], figureOf: (item: T) => number): number =>
  items.reduce((total, item) => total + figureOf(item), 0);

export async function summary({ watcher, hdfs, visitor, isAdministrator }: Context): Promise<Summary> {
  return {
    ...healthOf(await watcher.look()),
    user: hdfs.user,
    isAdministrator,
    canSignOut: visitor?.token !== undefined,
  };
}

export async function workers({ watcher }: Context): Promise<WorkerView[]> {
  return (await watcher.look()).workers;
}

export function queues({ jobs }: Context): Promise<QueueList> {
  return jobs.yarn.describeQueues({});
}

export async function overview({ watcher, host, isAdministrator }: Context): Promise<Overview> {
  const look = await watcher.look();
  return {
    nowMs: host.clock.nowMs(),
    safeMode: look.report?.safeMode,
    storage: storageOf(look),
    compute: computeOf(look),
    masters: look.masters,
    workers: look.workers.map((worker) => ({ name: worker.name, rack: worker.rack, state: workerBadge(worker) })),
    samples: watcher.history.samples,
    events: isAdministrator ? watcher.history.events : undefined,
  };
}

function storageOf({ report }: Look): Overview["storage"] {
  if (!report) return undefined;
  const live = report.nodes.filter(({ isDead }) => !isDead).map(({ usage }) => usage);
  return {
    capacityBytes: sum(live, ({ capacityBytes }) => capacityBytes),
    usedBytes: sum(live, ({ usedBytes }) => usedBytes),
    freeBytes: sum(live, ({ freeBytes }) => freeBytes),
    files: report.files,
    blocks: report.blocks,
  };
}

function computeOf({ yarn }: Look): Overview["compute"] {
  if (!yarn) return undefined;
  const present = yarn.nodes.filter(({ condition }) => condition === "RUNNING" || condition === "DECOMMISSIONING");
  return {
    usedMb: sum(present, ({ used }) => used.memoryMb),
    capacityMb: sum(present, ({ info }) => info.capacity.memoryMb),
    running: sum(yarn.applications, ({ state }) => Number(state === "RUNNING")),
    waiting: sum(yarn.applications, ({ state }) => Number(state === "ACCEPTED")),
  };
}
