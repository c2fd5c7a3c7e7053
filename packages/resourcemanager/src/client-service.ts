import { type Configuration, ownResourceManager, settings } from "@howdah/config";
import { isError } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import { type Parts, waitForNewsMs } from "./parts";
import { describeQueues } from "./queues/describe";
import { everyQueue } from "./queues/plan";
import { Rights } from "./rights";

/** For users and administrators. */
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
