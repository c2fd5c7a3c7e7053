/** What each daemon needs of its machine. */

import { type Configuration, ownNameNode, ownResourceManager, secondPortOf, settings } from "@howdah/config";
import type { Address, Role } from "@howdah/platform";

export const yarnPorts = [settings.resourceManagerAddress, settings.schedulerAddress, settings.resourceTrackerAddress];

export const dataDirectoriesByRole: Record<Role, (config: Configuration) => string[]> = {
  namenode: (config) => ownNameNode(config).config.get(settings.nameDirectories),
  journalnode: (config) => [config.get(settings.journalDirectory)],
  secondarynamenode: (config) => config.get(settings.checkpointDirectories),
  datanode: (config) => config.get(settings.dataDirectories),
  resourcemanager: (config) =>
    config.get(settings.recoversApplications) && !config.get(settings.hasStandbyResourceManager)
      ? [config.get(settings.resourceManagerDirectory)]
      : [],
  historyserver: () => [],
  gateway: () => [],
  nodemanager: (config) => config.get(settings.localDirectories),
};

export function nodeManagerDirectories(config: Configuration): string[] {
  return [settings.localDirectories, settings.logDirectories].flatMap((setting) => config.get(setting));
}

/** Those that clients and other daemons have in their settings. */
export const masterAddressesByRole: Partial<Record<Role, (config: Configuration) => Address[]>> = {
  namenode(given) {
    const own = ownNameNode(given);
    return [own.address, secondPortOf(own) ?? [], own.config.get(settings.nameNodeWebAddress) ?? []].flat();
  },
  journalnode: (config) => [config.get(settings.journalNodeAddress)],
  resourcemanager(given) {
    const own = ownResourceManager(given);
    const optional = [secondPortOf(own), own.config.get(settings.resourceManagerWebAddress)];
    return [...yarnPorts.map((port) => own.config.get(port)), ...optional.flatMap((address) => address ?? [])];
  },
  gateway: (config) => [config.get(settings.consoleAddress) ?? []].flat(),
  historyserver: (config) => [config.get(settings.historyAddress), config.get(settings.historyWebAddress) ?? []].flat(),
};

/** All on which other machines reach it. 0 stands for any, as an ApplicationMaster takes. */
export function portsOf(role: Role, config: Configuration): number[] {
  const portOf = ({ port }: Address): number => port;
  if (role === "gateway") return [];
  if (role === "datanode")
    return [config.get(settings.dataNodeAddress), config.get(settings.dataNodeRpcAddress)].map(portOf);
  if (role === "nodemanager")
    return [config.get(settings.nodeManagerAddress).port, config.get(settings.shufflePort), 0];
  return masterAddressesByRole[role]?.(config).map(portOf) ?? [];
}
