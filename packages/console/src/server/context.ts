import type { Configuration } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import type { JobFinder } from "@howdah/mapreduce/finder";
import type { Host } from "@howdah/rpc";
import type { Visitor } from "@howdah/security";
import type { Actions, LocalProcess } from "../views";
import type { Watcher } from "./watcher";

/** The daemons of a local cluster, as processes. */
export interface LocalControls {
  list(): Promise<LocalProcess[]>;
  act(name: string, action: Actions["control"]["action"]): Promise<void>;
}

export interface Surroundings {
  host: Host;
  config: Configuration;
  local?: LocalControls;
}

export interface Context extends Surroundings {
  hdfs: HdfsClient;
  jobs: JobFinder;
  watcher: Watcher;
  /** On a secure cluster. */
  visitor?: Visitor;
  /** Events may name anybody's files and failures, and daemons can be killed. */
  isAdministrator: boolean;
}
