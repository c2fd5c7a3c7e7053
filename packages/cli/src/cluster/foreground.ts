/** `howdah cluster run`: a local cluster that lives as long as this process does, as a container needs it. */
import { once } from "node:events";
import { settings } from "@howdah/config";
import { HealthFile } from "../daemon/health";
import { DaemonLog } from "../daemon/logging";
import { whyNotReady } from "../daemon/readiness";
import { startWiredGateway } from "../daemon/run-daemon";
import { stopCluster } from "./control";
import { LocalCluster } from "./local-cluster";
import { printLogs } from "./logs";
import { startCluster } from "./start";
import type { StartOptions } from "./start-options";

export async function runCluster({ gateway, ...options }: StartOptions & { gateway?: string }): Promise<void> {
  const health = HealthFile.of("cluster");
  // Its daemons may be killed at will while the cluster stays healthy.
  delete process.env.HOWDAH_HEALTH_DIR;
  const stopRequest = Promise.race(["SIGTERM", "SIGINT", "SIGHUP"].map((signal) => once(process, signal)));
  // The gateway takes the usual ports.
  await startCluster({ ...options, randomPorts: options.randomPorts || gateway !== undefined });
  try {
    const own = gateway ? { [settings.gatewayBindHost.name]: gateway } : {};
    const cluster = await LocalCluster.open(options.dir);
    const config = (await cluster.configuration()).withValues(own, "--gateway");
    const log = new DaemonLog();
    if (gateway) await startWiredGateway(log, config, cluster);
    void health?.keep(log, () => whyNotReady(gateway ? "gateway" : "namenode", config));
    await Promise.race([stopRequest, printLogs(options.dir, undefined, { follow: true })]);
  } finally {
    await stopCluster(options.dir);
  }
}
