export type { Confinement } from "./confinement";
export type { RunnerOrder } from "./launcher";
export { type AuxiliaryService, startNodeManager } from "./nodemanager";
export type { Security } from "./tenants";
