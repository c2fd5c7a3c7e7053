import { isDeepStrictEqual } from "node:util";
import { type Configuration, settings } from "@howdah/config";
import { formatAddress, HowdahError, type Platform } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { NodeTracker } from "@howdah/rpc/generated/resourcemanager";
import { describeResources } from "@howdah/yarn-client";
import type { Parts } from "./parts";

/** For NodeManagers. */
export function trackerService(
  { log }: Platform,
  config: Configuration,
  { cluster, recovery, rules, decommissioning }: Parts,
): Handlers<NodeTracker> {
  const heartbeatIntervalMs = config.get(settings.nodeHeartbeatIntervalMs);
  return {
    async registerNode({ node: given, running, exits, applications }, { host, clientId }) {
      const address = { ...given.address, host: given.address.host || host };
      const info = {
        ...given,
        address,
        rack: await rules.roster.racks.of({ name: given.name, ...address }, given.rack),
      };
      for (const exit of exits) recovery.containerExited(exit);
      let node = cluster.findNode(info.uuid);
      // Only the answer was lost.
      if (clientId && node?.clientId === clientId) return { grantKeys: node.grantKeys.published, host: address.host };
      // Masters know a node by its ports, so one that has others now is a new node to them.
      if (node && isDeepStrictEqual({ ...node.info, rack: info.rack }, info)) {
        log.info(`NodeManager ${info.name} is back after a restart, with ${running.length} containers`);
        cluster.resumeNode(node, running);
        recovery.noteFiles(node, applications);
      } else {
        log.info(
          `NodeManager ${info.name} at ${formatAddress(address)} joined, with ${describeResources(info.capacity)}`,
        );
        node = cluster.addNode(info, (added) => {
          recovery.nodeJoined(added, running, applications);
          decommissioning.review(added, config.get(settings.drainLimitMs));
        });
      }
      node.clientId = clientId;
      node.ownRack = given.rack;
      node.isKnownByOrigin = given.address.host === "";
      return { grantKeys: node.grantKeys.published, host: address.host };
    },

    async heartbeat({ uuid, received, problem }, { host, clientId }) {
      const known = cluster.findNode(uuid);
      if (known && known.clientId !== clientId)
        throw new HowdahError("notRegistered", "Another process has registered as this NodeManager.");
      if (known?.isKnownByOrigin && known.info.address.host !== host) cluster.removeNode(known, `has moved to ${host}`);
      const { orders, grantKeys } = cluster.heardFrom(uuid, problem);
      return { orders: await orders.after(received, heartbeatIntervalMs), grantKeys: grantKeys.published };
    },

    leave({ uuid }) {
      const node = cluster.findNode(uuid);
      if (node) cluster.removeNode(node, "was stopped", "SHUTDOWN");
      return {};
    },

    reportExit(exit) {
      recovery.containerExited(exit);
      return {};
    },
  };
}
