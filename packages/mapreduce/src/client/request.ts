import type { Configuration } from "@howdah/config";
import type { JobStatus } from "@howdah/rpc/generated/mapreduce";
import type { Program } from "../program";
import type { JobCode } from "../specification";

export interface JobRequest {
  name: string;
  program: Program;
  code: JobCode;
  /** What the program was loaded from, unless it is a streaming job. */
  bundle?: Buffer;
  /** Gives a local task the program with its top-level variables new. */
  reload?(): Promise<Program>;
  config: Configuration;
  /** For each of the program's sources, its paths and patterns, or its count. */
  inputs: string[][];
  /** Without one, the output is thrown away. */
  output?: string;
  /** Local paths or hdfs:// URIs, each with `#name` if wanted. */
  files: string[];
  archives: string[];
  warn(message: string): void;
}

export interface JobReport extends JobStatus {
  outcome: "UNDECIDED" | "SUCCESS" | "FAILURE" | "KILL";
  diagnostics: string;
  waitingFor: string;
}

export interface RunningJob {
  id: string;
  name: string;
  maps: number;
  reduces: number;
  /** With its file system's URI. */
  output: string;
  isLocal: boolean;
  /** Resolves with the last report, whether the job succeeds or not. */
  watch(onReport: (report: JobReport) => void): Promise<JobReport>;
  kill(): Promise<void>;
}
