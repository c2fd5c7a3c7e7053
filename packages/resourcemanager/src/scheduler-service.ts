import { HowdahError } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { Scheduler } from "@howdah/rpc/generated/resourcemanager";
import { exitCodes } from "@howdah/yarn-client";
import { type Parts, waitForNewsMs } from "./parts";

/** For ApplicationMasters. */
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
