export interface ProcessGroup {
  /** Its leader's pid. Undefined if that could not start. */
  id: number | undefined;
  /** The leader's exit code, or 128 plus the signal that ended it. */
  exited: Promise<number>;
  /** Writes to the leader's standard input, which stays open for as long as this process lives. */
  writeInput(text: string): void;
  /** Signals every process in the group, if any is left. */
  signal(name: "SIGTERM" | "SIGKILL"): void;
}

export interface Account {
  uid: number;
  gid: number;
}

export interface Processes {
  /** Starts a command as the leader of a new process group, with its output discarded. */
  startGroup(
    command: string[],
    options: { directory: string; environment: Record<string, string>; account?: Account },
  ): ProcessGroup;
  /** What tells a group from a later one with the same id, even after this process has ended. */
  markOf(group: ProcessGroup): string;
  /** A group that an earlier process has started, if it still runs. Its input is closed, and its exit code unknown. */
  adopt(mark: string): ProcessGroup | undefined;
  /** This process's own id. */
  id: number;
  /** What all the processes of each group hold in memory, together. */
  residentBytes(groups: ProcessGroup[]): Promise<number[]>;
  /** This process's own environment. */
  environment: Readonly<Record<string, string | undefined>>;
}
