export { type OpenJob, openJob } from "../container";
export { describeFailure, provideApi } from "../program";
export { containerExecutor, runTasks } from "./runner";
export type { Execute } from "./worker";
