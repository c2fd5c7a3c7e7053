/** Values that follow from more than one setting. */

import { hostname } from "node:os";
import { type Address, formatAddress, isLoopback } from "@howdah/platform";
import type { Configuration } from "./configuration";
import type { Setting } from "./setting";
import { settings } from "./settings";
import { knownCodec } from "./settings/job-formats";

export function isSecure(config: Configuration): boolean {
  return config.get(settings.authentication) !== "simple";
}

export function webUrl(config: Configuration, address: Address): string {
  return `${isSecure(config) ? "https" : "http"}://${formatAddress(address)}`;
}

export function hidesApplications(config: Configuration): boolean {
  return config.get(settings.hidesApplications) ?? isSecure(config);
}

/** Whom a job's settings let in besides its user, as a submission has it. */
export function jobAcls(config: Configuration): Record<"viewers" | "modifiers", string | undefined> {
  return { viewers: config.text(settings.jobViewers.name), modifiers: config.text(settings.jobModifiers.name) };
}

export function workerName(config: Configuration): string {
  return config.get(settings.workerName) ?? hostname();
}

/**
 * Where a daemon listens. Unless its setting says, that is on this machine alone while all of its cluster is there.
 * @param peers Addresses by which the cluster's settings name other daemons.
 */
export function listeningAddress(config: Configuration, setting: Setting<Address>, peers: Address[]): Address {
  const isSpread = peers.some(({ host }) => !isLoopback(host));
  return { ...config.get(setting), ...(isSpread && !config.isSet(setting.name) && { host: "0.0.0.0" }) };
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

/** Whether a file is read as it is, though its suffix may be a codec's. */
export function passesThrough(config: Configuration, path: string): boolean {
  const suffix = config.get(settings.passthroughSuffix).replace(/^\.?/, ".").toLowerCase();
  const isListed = config.get(settings.codecs).some((codec) => knownCodec.parse(codec) === "PassthroughCodec");
  return isListed && path.toLowerCase().endsWith(suffix);
}

export function rpcOptions(
  config: Configuration,
  user: string,
): { user: string; timeoutMs: number; patienceMs: number } {
  return { user, timeoutMs: config.get(settings.rpcTimeoutMs), patienceMs: config.get(settings.retryTimeoutMs) };
}

/** Those in HDFS where every user's jobs put something. */
export function sharedDirectories(config: Configuration): string[] {
  return [settings.stagingDirectory, settings.historyDirectory, settings.gatheredLogDirectory].map((one) =>
    config.get(one),
  );
}
