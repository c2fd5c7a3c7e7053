import { type Configuration, settings } from "@howdah/config";
import { type Cancel, Events, every, type Figures } from "@howdah/platform";
import type { Caller, Handlers, Host } from "@howdah/rpc";
import type { NodeTracker, ResourceManager, Scheduler } from "@howdah/rpc/generated/resourcemanager";
import type { StateRecord } from "@howdah/rpc/generated/resourcemanager-state";
import { Applications } from "./applications";
import { clientService } from "./client-service";
import { Cluster } from "./cluster";
import { Custody } from "./custody";
import { Decommissioning } from "./decommissioning";
import { figuresOf } from "./figures";
import type { HouseRules } from "./house-rules";
import { ApplicationIds } from "./ids";
import { Recovery } from "./recovery";
import { schedulerService } from "./scheduler-service";
import { type Records, stateFormat } from "./state/records";
import { type StateLog, Store } from "./state/store";
import { trackerService } from "./tracker-service";

const checkIntervalMs = 500;
const fairFileIntervalMs = 10_000;
const voidToken =
  "Its token is void: its user was revoked, or it has run for dfs.namenode.delegation.token.max-lifetime.";

/** One epoch of the ResourceManager: from a start or a takeover, until it stops or is deposed. */
export class Instance {
  readonly forClients: Handlers<ResourceManager>;
  readonly forMasters: Handlers<Scheduler>;
  readonly forNodes: Handlers<NodeTracker>;
  readonly measure: () => Figures;
  readonly close: Cancel;

  /** @param journal Without one, nothing outlives it. */
  constructor(given: Host, config: Configuration, rules: HouseRules, journal?: { records: Records; log: StateLog }) {
    // It logs nothing that a watcher of the cluster would not want to know.
    const events = new Events(given.clock, given.log);
    const platform: Host = Object.assign(Object.create(given), { log: events });
    const store = journal && new Store(platform, journal.records, journal.log);
    const { start, applications: stored = [] } = journal?.records.read() ?? {};
    const epoch = start ? start.epoch + 1 : 0;
    const ids = new ApplicationIds(platform.clock.nowMs(), start?.idTimesMs);
    store?.put({ start: { version: stateFormat.version, epoch, idTimesMs: ids.timesMs } });

    const heartbeatMs = config.get(settings.nodeHeartbeatIntervalMs);
    const nodeMs = Math.max(config.get(settings.nodeExpiryMs), 3 * heartbeatMs);
    const grantMs = config.get(settings.grantExpiryMs);
    const keyPeriodMs = config.get(settings.grantKeyPeriodMs);
    const cluster = new Cluster(platform, rules, { nodeMs, grantMs, keyPeriodMs, heartbeatMs, epoch });
    const recovers = config.get(settings.recoversApplications);
    const save = (record: StateRecord): void => void (recovers && store?.put(record));
    const applications = new Applications(platform, config, cluster, rules, { ids, save });
    const recovery = new Recovery(platform, cluster, applications, { nodeMs, holdMs: 2 * heartbeatMs });
    if (recovers) recovery.begin(stored);
    else for (const { submission } of stored) store?.put({ forgotten: submission.applicationId });

    const custody =
      platform.gate &&
      new Custody(platform, config, {
        onRelease: (each) => applications.find(each.id) && applications.save(each),
        onVoid: (each) => applications.end(each, { state: "FAILED", diagnostics: voidToken }),
      });
    for (const application of applications.all) custody?.keep(application);

    const log = journal?.log;
    const decommissioning = new Decommissioning(platform.log, cluster, rules.roster);
    const parts = { rules, cluster, applications, recovery, decommissioning, events, custody };
    this.measure = () => figuresOf(parts);
    this.forClients = durably(log, clientService(config, parts));
    this.forMasters = durably(log, schedulerService(parts));
    this.forNodes = durably(log, trackerService(platform, config, parts));
    // Silence is counted in checks, so that neither a pause of this process nor a lapse of its lease is blamed on others.
    const stopChecking = every(platform.clock, checkIntervalMs, () => {
      if (log?.isHeld === false) return;
      recovery.pass(checkIntervalMs);
      cluster.expire(checkIntervalMs);
      applications.expireSilentMasters(checkIntervalMs);
      decommissioning.pass(checkIntervalMs);
      cluster.allocator.pass(checkIntervalMs);
      custody?.pass();
    });
    const stopFollowing = every(platform.clock, fairFileIntervalMs, async () => {
      if (await rules.followFairFile()) cluster.schedule();
    });
    this.close = () => {
      stopChecking();
      stopFollowing();
      custody?.close();
    };
  }
}

/** No answer or order leaves before all that it may reflect is stored, or from a ResourceManager that is deposed. */
function durably<Service extends object>(log: StateLog | undefined, handlers: Service): Service {
  const wrapped = Object.entries(handlers).map(([name, handle]) => [
    name,
    async (request: unknown, caller: Caller) => {
      try {
        return await handle(request, caller);
      } finally {
        await log?.synced();
      }
    },
  ]);
  return Object.fromEntries(wrapped);
}
