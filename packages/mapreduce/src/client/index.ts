export { countersByName } from "../counters";
export { requireNewOutput } from "../ending/output-directory";
export { LocalDisk } from "../local/local-disk";
export { startLocalJob } from "../local/local-job";
export { describeFailure, type Evaluate, loadBundle, type Program, programOf, provideApi } from "../program";
export { applicationIdOf, jobIdOf, stagingOf } from "../specification";
export { bundleJob } from "./bundle";
export type { JobReport, JobRequest, RunningJob } from "./request";
export { reportOf, submitJob } from "./submit";
