import { type Configuration, ownResourceManager, settings } from "@howdah/config";
import { type Events, HowdahError, isError } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { ResourceManager, Scheduler } from "@howdah/rpc/generated/resourcemanager";
import { exitCodes } from "@howdah/yarn-client";
import type { Applications } from "./applications";
import type { Cluster } from "./cluster";
import type { Custody } from "./custody";
import type { Decommissioning } from "./decommissioning";
import type { HouseRules } from "./house-rules";
import { describeQueues } from "./queues/describe";
import { everyQueue } from "./queues/plan";
import type { Recovery } from "./recovery";
import { Rights } from "./rights";

export interface Parts {
  rules: HouseRules;
  cluster: Cluster;
  applications: Applications;
  recovery: Recovery;
  decommissioning: Decommissioning;
  events: Events;
  custody: Custody | undefined;
}

const waitForNewsMs = 1000;

export function clientService(
  config: Configuration,
  { rules, cluster, applications, recovery, decommissioning, events, custody }: Parts,
): Handlers<ResourceManager> {
  const rights = new Rights(config, rules);
  /** A container that is too large for the nodes may suit one that has yet to return. */
  const patiently = async (attempt: () => void): Promise<void> => {
    try {
      attempt();
    } catch (error) {
      if (!isError(error, "invalidArgument")) throw error;
      await recovery.gathered;
      attempt();
    }
  };
  return {
    async newApplication({ containers }) {
      for (const resources of containers) await patiently(() => applications.sized(resources));
      return { applicationId: applications.newId() };
    },

    async submitApplication(submission, caller) {
      const secrets = await custody?.issue(caller);
      try {
        await patiently(() => applications.submit(submission, caller.user, secrets));
      } finally {
        const application = applications.find(submission.applicationId);
        if (application && application.secrets === secrets) custody?.keep(application);
        else if (secrets) custody?.discard(secrets);
      }
      return {};
    },

    async watchApplication({ applicationId, knownVersion }, { user }) {
      const application = applications.get(applicationId);
      await application.changes.until(() => application.report.version !== knownVersion, waitForNewsMs);
      return rights.reportFor(application, user);
    },

    getPass: ({ applicationId }, { user }) => rights.passFor(applications.get(applicationId), user),

    killApplication({ applicationId }, { user }) {
      const application = applications.get(applicationId);
      rights.requireControl(application, user, "kill");
      applications.end(application, { state: "KILLED", diagnostics: `Killed by ${user}.` });
      return {};
    },

    changeApplication(change, { user }) {
      const application = applications.get(change.applicationId);
      rights.requireControl(application, user, "change");
      applications.change(application, change);
      return { ...application.report };
    },

    describeQueues: (_, { user }) => ({
      scheduler: rules.plan.scheduler,
      queues: describeQueues(cluster.allocator.standings(), rules.people.called(user)),
    }),

    async refreshQueues(_, { user }) {
      rights.requireAdministrator(user);
      const before = everyQueue(rules.plan.root);
      await rules.refreshQueues();
      cluster.schedule();
      const declared = new Set(everyQueue(rules.plan.root).map(({ path }) => path));
      const { queues } = cluster.allocator.standings();
      const lingering = before.filter(({ path }) => queues.has(path) && !declared.has(path));
      const warnings = lingering.map(
        ({ path }) => `${path} is gone from the settings, and stays until its applications end.`,
      );
      return { warnings: [...rules.plan.warnings, ...warnings] };
    },

    async refreshNodes({ isGraceful, timeoutSeconds }, { user }) {
      rights.requireAdministrator(user);
      await rules.roster.refresh();
      for (const { info, names, ownRack } of cluster.nodes) info.rack = await rules.roster.racks.of(names, ownRack);
      const givenMs = timeoutSeconds === undefined ? config.get(settings.drainLimitMs) : 1000 * timeoutSeconds;
      const limitMs = givenMs < 0 ? Number.POSITIVE_INFINITY : givenMs;
      for (const node of cluster.nodes) decommissioning.review(node, isGraceful ? limitMs : 0);
      cluster.schedule();
      const known = cluster.describeNodes().map(({ info }) => ({ name: info.name, ...info.address }));
      return { warnings: rules.roster.warningsAbout(known) };
    },

    listApplications: (_, { user }) => ({ applications: applications.all.map((each) => rights.reportFor(each, user)) }),

    listNodes: () => ({ nodes: cluster.nodes.map(({ info }) => info) }),

    describeCluster: (_, { user }) => ({
      masterId: ownResourceManager(config).id,
      startedMs: applications.startedMs,
      nodes: cluster.describeNodes(),
      minMemoryMb: applications.limits.minMb,
      maxMemoryMb: applications.limits.maxMb,
      events: rights.seesAll(user) ? events.latest : [],
    }),
  };
}

export function schedulerService({ cluster, applications, recovery }: Parts): Handlers<Scheduler> {
  return {
    registerMaster({ token, address, maxSilenceMs }) {
      const application = applications.ofMaster(token);
      const { attempt } = application;
      const master = attempt.master && cluster.allocationOf(attempt.master.id);
      if (!master) throw new HowdahError("tryAgain", "Its NodeManager has not told of this ApplicationMaster.");
      if (maxSilenceMs > 0) attempt.maxSilenceMs = Math.max(maxSilenceMs, 3 * waitForNewsMs);
      if (!application.hasEnded) application.update({ state: "RUNNING", master: address });
      applications.save(application);
      return {
        id: master.id,
        node: master.node.info,
        resources: master.resources,
        priority: 0,
        token: Buffer.alloc(0),
      };
    },

    allocate({ token, asks, releases, avoidedNodes }) {
      const application = applications.ofMaster(token);
      const { attempt, containers } = application;
      const nodes = recovery.isUnderWay ? [] : cluster.nodes;
      const sizedAsks = asks.map((ask) => ({
        ...ask,
        resources: applications.sizedFor(application, ask.resources, nodes),
      }));
      for (const ask of sizedAsks) attempt.demand.set(ask);
      attempt.avoidedNodes = new Set(avoidedNodes);
      recovery.released(attempt, releases);
      const released = new Set(releases);
      for (const container of released.size > 0 ? containers : []) {
        if (released.has(container.id)) cluster.stopContainer(container, exitCodes.stoppedByMaster);
      }
      cluster.schedule();
      return {};
    },

    async awaitEvents({ token, received, epoch: knownEpoch }) {
      const [{ events }, { epoch }] = [applications.ofMaster(token).attempt, cluster];
      return { epoch, events: epoch === knownEpoch ? await events.after(received, waitForNewsMs) : [] };
    },

    rejoinMaster({ token, containers }) {
      recovery.masterRejoined(applications.ofMaster(token), containers);
      cluster.schedule();
      return {};
    },

    publishStatus({ token, ...update }) {
      const application = applications.ofMaster(token);
      if (!application.hasEnded) application.update(update);
      return { queue: application.report.queue };
    },

    finishApplication({ token, ...outcome }) {
      applications.end(applications.ofMaster(token), { state: "FINISHED", ...outcome });
      return {};
    },
  };
}
