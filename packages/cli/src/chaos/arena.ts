import type { Role } from "@howdah/platform";

/** What can be struck: a daemon of a local cluster, or a container. */
export interface Member {
  name: string;
  roles: Role[];
  /** By which its masters know a worker. */
  workerNames: string[];
}

/** A running cluster, and the means to hurt it. */
export interface Arena {
  /** A client's site files. */
  confDirectory: string;
  members: Member[];
  kill(member: Member): Promise<void>;
  pause(member: Member): Promise<void>;
  resume(member: Member): Promise<void>;
  /** Stops it if it runs, and starts it. */
  restart(member: Member): Promise<void>;
  /** Resolves with the function that connects it again. */
  disconnect?(member: Member): Promise<() => Promise<void>>;
  /** Whether it runs, and does its job as far as the arena can tell. */
  isUp(member: Member): Promise<boolean>;
  activeMasters(): Promise<Member[]>;
  /** Runs a script whose arguments are a DataNode's directories, even while that is down. Gives its output. */
  onDisks(member: Member, dataNodeUuid: string, script: string): Promise<string>;
}

export function isDataNode({ roles }: Member): boolean {
  return roles.includes("datanode");
}
