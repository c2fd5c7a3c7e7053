/** A job's file, or in a program that `howdah job` runs, a job which that program exports. */
export type Runnable = string | URL | object;

export interface JobOptions {
  /** Paths and patterns, or a count. A job with sources takes one such input for each of their names. */
  input: string | string[] | number | Record<string, string | string[]>;
  /** A directory that does not exist yet. Without one, only the counters are kept. */
  output?: string;
  /** These beat the site files and the job's own, and give way to -D. */
  settings?: Record<string, string | number | boolean>;
  /** Shipped to every task, beside the job's own. */
  files?: string[];
  archives?: string[];
  /** Where the *-site.xml files are. The default is HADOOP_CONF_DIR, or else the default local cluster's. */
  confDir?: string;
}

export interface JobResult {
  id: string;
  /** By group, then by name. */
  counters: Record<string, Record<string, number>>;
}
