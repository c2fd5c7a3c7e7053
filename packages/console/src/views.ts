/** What the server sends and the page draws. Both ship together, so none of it is an interface for programs. */
import type { StorageUsage } from "@howdah/rpc/generated/hdfs";
import type { JobRecord } from "@howdah/rpc/generated/mapreduce";
import type { ContentSummary, InodeStatus } from "@howdah/rpc/generated/namenode";
import type { QueueList } from "@howdah/rpc/generated/resourcemanager";
import type { ClusterEvent } from "@howdah/rpc/generated/rpc";
import type { Resources } from "@howdah/rpc/generated/yarn";

export type Tone = "good" | "warn" | "bad" | "busy" | "quiet";

/** A state in a word or two. */
export interface Badge {
  label: string;
  tone: Tone;
}

export const daemonActions = ["kill", "pause", "resume", "restart"] as const;

export interface LocalProcess {
  name: string;
  role: string;
  /** A worker's name, or the id of a master that has a standby. */
  key: string;
  rack?: string;
  state: "running" | "paused" | "down";
  webUrl?: string;
}

export interface DaemonView {
  title: string;
  state: Badge;
  detail: string;
  process?: LocalProcess;
}

export interface WorkerView {
  name: string;
  rack: string;
  dataNode?: DaemonView & {
    replicas: number;
    disks: StorageUsage["disks"];
    /** While it is being decommissioned. */
    blocksLeft?: number;
  };
  nodeManager?: DaemonView & { containers: number; used: Resources; capacity: Resources };
}

export interface Summary {
  sentence: string;
  tone: Tone;
  user: string;
  isAdministrator: boolean;
  canSignOut: boolean;
}

export interface Sample {
  timeMs: number;
  readRate: number;
  writeRate: number;
  containers: number;
  blocksToRepair: number;
}

export interface Overview {
  nowMs: number;
  safeMode?: string;
  /** As the masters last told it. */
  storage?: Record<"capacityBytes" | "usedBytes" | "freeBytes" | "files" | "blocks", number>;
  compute?: Record<"usedMb" | "capacityMb" | "running" | "waiting", number>;
  masters: DaemonView[];
  workers: { name: string; rack: string; state: Badge }[];
  samples: Sample[];
  /** The newest first. Only for administrators. */
  events?: ClusterEvent[];
}

export interface DirectoryView {
  kind: "directory";
  status: InodeStatus;
  entries: InodeStatus[];
  /** How many follow these. */
  remaining: number;
  snapshots?: InodeStatus[];
  hasTrash: boolean;
}

export interface FileView {
  kind: "file";
  status: InodeStatus;
  blockCount: number;
  /** One page of them. Nodes go by their uuids. */
  blocks: { index: number; id: number; length: number; isOpen: boolean; live: string[]; damaged: string[] }[];
  nodes: { uuid: string; name: string; rack: string; state: Badge; isAway: boolean }[];
  hasTrash: boolean;
}

export const blocksPerPage = 48;

export interface JobRow {
  /** Of its application. */
  id: string;
  name: string;
  type: string;
  user: string;
  queue: string;
  state: Badge;
  hasEnded: boolean;
  progress: number;
  startedMs: number;
  elapsedMs: number;
  waitingFor: string;
}

export interface JobView extends JobRow {
  nowMs: number;
  diagnostics: string;
  /** Why some of it is missing. */
  gap?: string;
  masters: { containerId: string; node: string; startedMs: number; finishedMs: number; diagnostics: string }[];
  record?: Omit<JobRecord, "files">;
}

export interface LogsView {
  files: { containerId: string; name: string; length: number; node: string }[];
  shown?: { containerId: string; name: string; skippedBytes: number; text: string };
  gaps: string[];
}

/** What a page can watch: what it asks, and what it gets whenever that changes. */
export interface Topics {
  summary(query: object): Summary;
  overview(query: object): Overview;
  workers(query: object): WorkerView[];
  queues(query: object): QueueList;
  path(query: { path: string; after: string; firstBlock: string }): DirectoryView | FileView;
  usage(query: { path: string }): ContentSummary;
  preview(query: { path: string; version: string }): { text?: string; isWhole: boolean };
  jobs(query: { search: string; queue: string }): { jobs: JobRow[]; total: number; gaps: string[] };
  job(query: { id: string }): JobView;
  logs(query: { id: string; user: string; container: string; name: string }): LogsView;
}

/** What a page can do. Each resolves with a sentence that says what was done. */
export interface Actions {
  makeFolder: { path: string };
  rename: { path: string; to: string };
  remove: { path: string; forGood: string };
  setQuota: { path: string; names: string; space: string };
  takeSnapshot: { path: string; name: string };
  deleteSnapshot: { path: string; name: string };
  killJob: { id: string };
  control: { name: string; action: (typeof daemonActions)[number] };
}

/** One event of a stream. `index` is the topic's place among those that were asked for. */
export interface Update {
  index: number;
  value?: unknown;
  problem?: string;
  isMissing?: boolean;
}
