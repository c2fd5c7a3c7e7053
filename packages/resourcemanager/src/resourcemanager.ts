import { type Configuration, type Setting, settings } from "@howdah/config";
import { type Address, allFinished, type Daemon, every, formatAddress } from "@howdah/platform";
import { type Host, provide, serve } from "@howdah/rpc";
import { NodeTracker, ResourceManager, Scheduler } from "@howdah/rpc/generated/resourcemanager";
import { Applications } from "./applications";
import { Cluster } from "./cluster";
import { FifoPolicy } from "./scheduling/fifo";
import { clientService, schedulerService, trackerService } from "./services";

const checkIntervalMs = 500;

export async function startResourceManager(host: Host, config: Configuration): Promise<Daemon> {
  const cluster = new Cluster(host, new FifoPolicy(), {
    nodeMs: Math.max(config.get(settings.nodeExpiryMs), 3 * config.get(settings.nodeHeartbeatIntervalMs)),
    grantMs: config.get(settings.grantExpiryMs),
  });
  const applications = new Applications(host, config, cluster);

  const bound = (setting: Setting<Address>): Address => {
    const address = config.get(setting);
    return { ...address, host: config.get(settings.resourceManagerBindHost) ?? address.host };
  };
  const listeners = [
    await serve(host, "a ResourceManager", bound(settings.resourceManagerAddress), [
      ...provide(ResourceManager, clientService(host, cluster, applications)),
    ]),
    await serve(host, "a ResourceManager's scheduler", bound(settings.schedulerAddress), [
      ...provide(Scheduler, schedulerService(cluster, applications)),
    ]),
    await serve(host, "a ResourceManager's node tracker", bound(settings.resourceTrackerAddress), [
      ...provide(NodeTracker, trackerService(host, config, cluster)),
    ]),
  ];
  host.log.info(`The ResourceManager listens on ${listeners.map(({ address }) => formatAddress(address)).join(", ")}`);
  // Silence is counted in checks, so that a pause of this process is not blamed on the others.
  const stopExpiring = every(host.clock, checkIntervalMs, () => {
    cluster.expire(checkIntervalMs);
    applications.expireSilentMasters(checkIntervalMs);
  });

  return {
    ready: Promise.resolve(),
    async stop() {
      stopExpiring();
      await allFinished(listeners.map((listener) => listener.close()));
    },
  };
}
