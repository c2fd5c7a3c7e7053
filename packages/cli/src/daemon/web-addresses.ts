/** Where each daemon serves HTTP. */

import {
  type Configuration,
  journalNodes,
  listeningAddress,
  nameNodes,
  ownNameNode,
  ownResourceManager,
  resourceManagerAddresses,
  settings,
} from "@howdah/config";
import type { Address, Role } from "@howdah/platform";

/** @property isVital Others look for it there, so the daemon must not start on another port. */
export type WebAddress = Address & { isVital: boolean };

const nameNodeAddresses = (config: Configuration): Address[] => nameNodes(config).map(({ address }) => address);

export const webAddressesByRole: Record<Role, (config: Configuration) => WebAddress> = {
  namenode(given) {
    const { config, address } = ownNameNode(given);
    const chosen = config.get(settings.nameNodeWebAddress);
    const host = config.get(settings.nameNodeWebBindHost) ?? chosen?.host ?? config.get(settings.nameNodeBindHost);
    return { host: host ?? address.host, port: chosen?.port ?? 9870, isVital: Boolean(chosen) };
  },
  secondarynamenode(config) {
    const address = listeningAddress(config, settings.secondaryAddress, nameNodeAddresses(config));
    // 0.0.0.0 only says that start-dfs.sh starts it on its own machine.
    const { host } = listeningAddress(config, settings.dataNodeAddress, nameNodeAddresses(config));
    return { host: address.host === "0.0.0.0" ? host : address.host, port: address.port, isVital: false };
  },
  journalnode(config) {
    const { host } = listeningAddress(config, settings.journalNodeAddress, journalNodes(config));
    const usual = { host: config.get(settings.journalNodeBindHost) ?? host, port: 8480 };
    const address = { ...usual, ...config.get(settings.journalNodeWebAddress) };
    return { ...address, host: config.get(settings.journalNodeWebBindHost) ?? address.host, isVital: false };
  },
  datanode(config) {
    const chosen = config.get(settings.dataNodeWebAddress);
    const { host, port } = listeningAddress(config, settings.dataNodeAddress, nameNodeAddresses(config));
    return { host, port: port && 9864, ...chosen, isVital: Boolean(chosen) };
  },
  resourcemanager(given) {
    const { config } = ownResourceManager(given);
    const chosen = config.get(settings.resourceManagerWebAddress);
    const { host } = chosen ?? config.get(settings.resourceManagerAddress);
    const port = chosen?.port ?? 8088;
    return { host: config.get(settings.resourceManagerBindHost) ?? host, port, isVital: Boolean(chosen) };
  },
  nodemanager(config) {
    const masters = resourceManagerAddresses(config, settings.resourceTrackerAddress);
    const chosen = config.get(settings.nodeManagerWebAddress);
    const { host } = chosen ?? listeningAddress(config, settings.nodeManagerAddress, masters);
    return { host: config.get(settings.nodeManagerBindHost) ?? host, port: chosen?.port ?? 8042, isVital: false };
  },
  historyserver(config) {
    const chosen = config.get(settings.historyWebAddress);
    const { host } = chosen ?? config.get(settings.historyAddress);
    const port = chosen?.port ?? 19888;
    return { host: config.get(settings.historyBindHost) ?? host, port, isVital: Boolean(chosen) };
  },
  gateway: (config) => ({
    host: config.get(settings.gatewayBindHost),
    port: config.get(settings.gatewayWebPort),
    isVital: config.isSet(settings.gatewayWebPort.name),
  }),
};
