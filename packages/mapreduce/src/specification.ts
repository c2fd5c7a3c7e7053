/** What the client stages in HDFS for the ApplicationMaster and the tasks. */
import { posix } from "node:path";
import { type Configuration, type Property, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { LocalResource, Resources } from "@howdah/rpc/generated/yarn";
import type { StreamingOptions } from "./streaming/options";

/** Both in the staging directory and in a container's, where they keep out of the way of the job's own files. */
export const ownDirectory = ".howdah";

export const stagedFiles = {
  code: `${ownDirectory}/job.mjs`,
  specification: `${ownDirectory}/job.json`,
  splits: `${ownDirectory}/splits.pb`,
  scratch: `${ownDirectory}/scratch`,
};

export const shuffleServiceName = "mapreduce_shuffle";

/** As in Hadoop, fetching is the first third of a reducer's progress. */
export const shuffleShare = 1 / 3;

export type JobCode = { kind: "bundle"; exportName: string } | { kind: "streaming"; options: StreamingOptions };

export interface JobSpecification {
  applicationId: string;
  name: string;
  user: string;
  submittedMs: number;
  code: JobCode;
  inputs: string[];
  maps: number;
  reduces: number;
  /** Its tasks run inside its master, for as long as none fails. */
  isUber: boolean;
  stagingDirectory: string;
  outputDirectory: string;
  historyDirectory: string;
  /** An ACL of who else may see its record. Without one, all may. */
  viewers?: string;
  /** What a task needs, apart from this specification: the bundle, and the job's files. */
  resources: Record<string, LocalResource>;
  /** The client's settings, with their variables expanded. */
  properties: Property[];
  shared: unknown;
}

export type TaskKind = "map" | "reduce";

export function jobIdOf(applicationId: string): string {
  return applicationId.replace("application", "job");
}

export function applicationIdOf(jobId: string): string {
  return jobId.replace("job", "application");
}

export const isJobId = (text: string): boolean => /^job_\d+_\d+$/.test(text);

/** Below the staging root, where all of one user's jobs are staged. */
export function stagingOf(root: string, user: string): string {
  return posix.join(root, user, ".staging");
}

/** 0 if it is to follow from the container's size. */
export function heapMbFor(kind: TaskKind, config: Configuration): number {
  return config.get(settings[`${kind}HeapMb`]) ?? config.get(settings.taskHeapMb) ?? 0;
}

const heapShare = 0.8;

export function containerFor(kind: TaskKind | "master", config: Configuration): Resources {
  const memory = settings[`${kind}MemoryMb`];
  const forHeap = kind === "master" || config.isSet(memory.name) ? 0 : Math.ceil(heapMbFor(kind, config) / heapShare);
  return { memoryMb: Math.max(config.get(memory), forHeap), vcores: config.get(settings[`${kind}Vcores`]) };
}

const usualSortMb = 100;
const maxSortShare = 0.75;

export function sortBufferBytes(kind: TaskKind, config: Configuration): number {
  const { memoryMb } = containerFor(kind, config);
  const sortMb = config.get(settings.sortMb) ?? Math.min(usualSortMb, Math.floor(memoryMb / 4));
  if (sortMb <= memoryMb * maxSortShare) return sortMb * 2 ** 20;
  throw new HowdahError(
    "badSetting",
    `${settings.sortMb.name} is ${sortMb}, which leaves too little of a ${memoryMb} MB container. ` +
      `Lower it, or raise ${settings[`${kind}MemoryMb`].name} to ${Math.ceil(sortMb / maxSortShare)}.`,
  );
}

export function reduceBufferBytes(config: Configuration): number {
  const share = config.get(settings.reduceBufferShare);
  if (share === null) return sortBufferBytes("reduce", config);
  return Math.min(2047, Math.floor((share * containerFor("reduce", config).memoryMb) / 2)) * 2 ** 20;
}
