/** Values that follow from more than one setting. */
import { hostname } from "node:os";
import type { Configuration } from "./configuration";
import { settings } from "./settings";

export function workerName(config: Configuration): string {
  return config.get(settings.workerName) ?? hostname();
}

/** Whether jobs run in the submitting process. Unless that is set, they do when no setting names a cluster. */
export function runsLocally(config: Configuration): boolean {
  const signsOfCluster = [
    settings.defaultFs,
    settings.resourceManagerHost,
    settings.resourceManagerAddress,
    settings.resourceManagerIds,
  ];
  const framework = config.get(settings.framework);
  return framework ? framework === "local" : !signsOfCluster.some(({ name }) => config.isSet(name));
}

export function rpcOptions(
  config: Configuration,
  user: string,
): { user: string; timeoutMs: number; patienceMs: number } {
  return { user, timeoutMs: config.get(settings.rpcTimeoutMs), patienceMs: config.get(settings.retryTimeoutMs) };
}
