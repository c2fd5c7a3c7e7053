/** The kinds of daemon. */
export const roles = [
  "namenode",
  "secondarynamenode",
  "journalnode",
  "datanode",
  "resourcemanager",
  "nodemanager",
  "historyserver",
  "gateway",
] as const;

export type Role = (typeof roles)[number];
