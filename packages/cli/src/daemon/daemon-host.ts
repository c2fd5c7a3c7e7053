/** The platform of a daemon: encrypted and gated if its cluster is secure, and otherwise kept off the network. */
import { lookup } from "node:dns/promises";
import { chmod } from "node:fs/promises";
import type { Socket } from "node:net";
import { nodeHost } from "@howdah/api/environment";
import { type Configuration, isSecure, type Site, settings } from "@howdah/config";
import {
  type Address,
  type Claim,
  formatAddress,
  HowdahError,
  isLoopback,
  type Listener,
  type Logger,
  messageOf,
  type Role,
  systemCode,
} from "@howdah/platform";
import { listenOn, nodePlatform } from "@howdah/platform/node";
import type { Host } from "@howdah/rpc";
import { becomeDaemon, secureDaemon, Tls } from "@howdah/security/node";
import { dataDirectoriesByRole } from "./needs";

export interface DaemonHost extends Host {
  /** Takes connections for HTTP. The claim is there if the cluster is secure. */
  listenForWeb(address: Address, accept: (socket: Socket, claim?: Claim) => void): Promise<Listener>;
}

export async function daemonHost(role: Role, config: Configuration, site: Site, log: Logger): Promise<DaemonHost> {
  if (!isSecure(config)) return keptOffNetwork(nodeHost(config, log), config);
  becomeDaemon(role);
  const tls = new Tls(config);
  tls.refuseIpc = async (stream) => (await import("@howdah/hadoop-wire")).refuseIpc(stream);
  const host = await secureDaemon(nodePlatform(log), config, { role, site, tls });
  const listenForWeb: DaemonHost["listenForWeb"] = (address, accept) =>
    listenOn(address, tls.acceptor("http/1.1", accept));
  return Object.assign(host, { listenForWeb });
}

function keptOffNetwork(host: Host, config: Configuration): DaemonHost {
  const guarded =
    <Rest extends unknown[]>(listen: (address: Address, ...rest: Rest) => Promise<Listener>) =>
    async (address: Address, ...rest: Rest): Promise<Listener> => {
      if (!config.get(settings.trustsNetwork)) await requireLoopback(address);
      return listen(address, ...rest);
    };
  return Object.assign(host, {
    network: { ...host.network, listen: guarded(host.network.listen) },
    transport: { ...host.transport, listen: guarded(host.transport.listen) },
    listenForWeb: guarded(listenOn),
  });
}

async function requireLoopback(address: Address): Promise<void> {
  // Of a name that is unknown, listening says more.
  const found = await lookup(address.host).catch(() => undefined);
  if (!found || isLoopback(found.address)) return;
  throw new HowdahError(
    "badSetting",
    `It would listen on ${formatAddress(address)} without authentication, so anybody who can reach it could read every file and run any program. ` +
      `Make the cluster secure with "howdah security init" or, if all on that network may do so, set ${settings.trustsNetwork.name} to true.`,
  );
}

/** Containers must reach a NodeManager's directories, and no others. */
export async function closeDirectories({ log }: Host, role: Role, config: Configuration): Promise<void> {
  if (!isSecure(config) || role === "nodemanager") return;
  for (const path of dataDirectoriesByRole[role](config)) {
    await chmod(path, 0o700).catch((error: unknown) => {
      if (systemCode(error) !== "ENOENT") log.warn(`Other accounts may be able to read ${path}: ${messageOf(error)}`);
    });
  }
}
