export { countersByName } from "../counters";
export { LocalDisk } from "../local/local-disk";
export { startLocalJob } from "../local/local-job";
export { describeFailure, loadModule, type Program, programOf, provideApi } from "../program";
export { applicationIdOf, jobIdOf, stagingOf } from "../specification";
export { bundleJob } from "./bundle";
export type { JobReport, JobRequest, RunningJob } from "./request";
export { reportOf, submitJob } from "./submit";
