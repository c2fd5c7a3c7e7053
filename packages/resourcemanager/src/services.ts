import { type Configuration, settings } from "@howdah/config";
import { formatAddress, HowdahError, invariant, type Platform } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { NodeTracker, ResourceManager, Scheduler } from "@howdah/rpc/generated/resourcemanager";
import { describeResources, exitCodes } from "@howdah/yarn-client";
import type { Applications } from "./applications";
import type { Cluster } from "./cluster";

const waitForNewsMs = 1000;

export function clientService(
  { userName }: Platform,
  cluster: Cluster,
  applications: Applications,
): Handlers<ResourceManager> {
  return {
    newApplication({ containers }) {
      for (const resources of containers) applications.sized(resources);
      return { applicationId: applications.newId() };
    },

    submitApplication(submission, { user }) {
      applications.submit(submission, user);
      return {};
    },

    async watchApplication({ applicationId, knownVersion }) {
      const { report, changes } = applications.get(applicationId);
      await changes.until(() => report.version > knownVersion, waitForNewsMs);
      return report;
    },

    killApplication({ applicationId }, { user }) {
      const application = applications.get(applicationId);
      if (user !== application.user && user !== userName) {
        throw new HowdahError(
          "accessDenied",
          `${applicationId} belongs to ${application.user}, so ${user} cannot kill it.`,
        );
      }
      applications.end(application, { state: "KILLED", diagnostics: `Killed by ${user}.` });
      return {};
    },

    listApplications: () => ({ applications: applications.all.map(({ report }) => report) }),

    listNodes: () => ({ nodes: cluster.nodes.map(({ info }) => info) }),
  };
}

export function schedulerService(cluster: Cluster, applications: Applications): Handlers<Scheduler> {
  return {
    registerMaster({ token, address, maxSilenceMs }) {
      const application = applications.ofMaster(token);
      if (maxSilenceMs > 0) application.attempt.maxSilenceMs = Math.max(maxSilenceMs, 3 * waitForNewsMs);
      if (!application.hasEnded) application.update({ state: "RUNNING", master: address });
      const { master } = application.attempt;
      invariant(master, "a master that calls has been granted its container");
      return {
        id: master.id,
        node: master.node.info,
        resources: master.resources,
        priority: 0,
        token: Buffer.alloc(0),
      };
    },

    allocate({ token, asks, releases, avoidedNodes }) {
      const { attempt, containers } = applications.ofMaster(token);
      const sizedAsks = asks.map((ask) => ({ ...ask, resources: applications.sized(ask.resources) }));
      for (const ask of sizedAsks) attempt.demand.set(ask);
      attempt.avoidedNodes = new Set(avoidedNodes);
      const released = new Set(releases);
      for (const container of containers) {
        if (released.has(container.id)) cluster.stopContainer(container, exitCodes.stoppedByMaster);
      }
      cluster.schedule();
      return {};
    },

    async awaitEvents({ token, received }) {
      return { events: await applications.ofMaster(token).attempt.events.after(received, waitForNewsMs) };
    },

    publishStatus({ token, ...update }) {
      const application = applications.ofMaster(token);
      if (!application.hasEnded) application.update(update);
      return {};
    },

    finishApplication({ token, ...outcome }) {
      applications.end(applications.ofMaster(token), { state: "FINISHED", ...outcome });
      return {};
    },
  };
}

export function trackerService({ log }: Platform, config: Configuration, cluster: Cluster): Handlers<NodeTracker> {
  const heartbeatIntervalMs = config.get(settings.nodeHeartbeatIntervalMs);
  return {
    registerNode(node, caller) {
      const address = { ...node.address, host: node.address.host || caller.host };
      log.info(
        `NodeManager ${node.name} at ${formatAddress(address)} joined, with ${describeResources(node.capacity)}`,
      );
      return { grantKey: cluster.addNode({ ...node, address }).grantKey, host: address.host };
    },

    async heartbeat({ uuid, received, problem }) {
      return { orders: await cluster.heardFrom(uuid, problem).orders.after(received, heartbeatIntervalMs) };
    },

    leave({ uuid }) {
      const node = cluster.nodes.find(({ info }) => info.uuid === uuid);
      if (node) cluster.removeNode(node, "was stopped");
      return {};
    },

    reportExit(exit) {
      cluster.containerExited(exit);
      return {};
    },
  };
}
