/** A daemon's port for HTTP. The web server loads with the first request, so other clusters do not pay for it. */
import { type Configuration, webUrl } from "@howdah/config";
import type { WebFront } from "@howdah/hadoop-wire/web";
import { type Address, type Daemon, dialableHost, isError, type Listener, type Role } from "@howdah/platform";
import type { LocalCluster } from "../cluster/local-cluster";
import type { DaemonHost } from "./daemon-host";
import { type WebAddress, webAddressesByRole } from "./web-addresses";

export interface WebDaemon extends Daemon {
  webUrl: string;
  /** Why it does not do its job, if it does not. */
  findProblem(): Promise<string | undefined>;
}

export interface WebPortOptions {
  role: Role;
  address?: WebAddress;
  /** Whose daemons its console may kill and restart. */
  cluster?: LocalCluster;
}

export async function withWebPort(
  host: DaemonHost,
  config: Configuration,
  { role, cluster, address = webAddressesByRole[role](config) }: WebPortOptions,
  start: (port: number) => Promise<Daemon>,
): Promise<WebDaemon> {
  let daemon: Daemon | undefined;
  let front: Promise<WebFront> | undefined;
  // A worker knows for itself, so a thousand of them do not have to ask.
  const findProblem = async (): Promise<string | undefined> => {
    if (!daemon) return "It is starting.";
    return daemon.problem ? daemon.problem() : (await import("./readiness")).whyNotReady(role, config);
  };
  const monitored = {
    config,
    findProblem,
    measure: async () => (await daemon?.measure?.()) ?? {},
    isActive: () => daemon?.isActive?.() ?? true,
  };
  const listen = (where: Address): Promise<Listener> =>
    host.listenForWeb(where, async (socket, claim) => {
      socket.on("error", () => socket.destroy());
      front ??= import("./web-front").then(({ openWebFront }) => openWebFront(host, monitored, { role, cluster }));
      const { accept } = await front;
      if (!socket.destroyed) accept(socket, claim);
    });
  const open = (): Promise<Listener> =>
    listen({ host: address.host, port: address.port }).catch((error: unknown) => {
      if (address.isVital || !isError(error, "inUse")) throw error;
      return listen({ host: address.host, port: 0 });
    });

  // A DataNode has to tell its port. Others start first, since they say better what is wrong if they run already.
  const early = role === "datanode" ? await open() : undefined;
  const started = await start(early?.address.port ?? 0).catch(async (error: unknown) => {
    await early?.close();
    throw error;
  });
  daemon = started;
  const listener =
    early ??
    (await open().catch(async (error: unknown) => {
      await started.stop();
      throw error;
    }));
  host.log.info(`It serves HTTP at ${webUrl(config, listener.address)}`);
  return {
    ...started,
    findProblem,
    webUrl: webUrl(config, { ...listener.address, host: dialableHost(listener.address) ?? "127.0.0.1" }),
    async stop() {
      await listener.close();
      await (await front)?.close();
      await started.stop();
    },
  };
}
