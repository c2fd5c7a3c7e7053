/** Platforms whose every connection is encrypted. */
import { execFile } from "node:child_process";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createConnection } from "node:net";
import { promisify } from "node:util";
import { type Configuration, type Site, settings } from "@howdah/config";
import { every, HowdahError, messageOf, type Network, type Platform } from "@howdah/platform";
import { DuplexStream, describeSocketError, listenOn } from "@howdah/platform/node";
import type { Host } from "@howdah/rpc";
import { grpcTransport } from "@howdah/rpc/grpc";
import { masterGate } from "../applications";
import { DaemonGate } from "../daemon-gate";
import { credentialOf } from "./credentials";
import { ticketAcceptor } from "./kerberos";
import { Tls } from "./tls";

const groupsLimitMs = 10_000;
const followMs = 10_000;
const dayMs = 86_400_000;
const warningDays = 30;

export function secureHost(platform: Platform, config: Configuration, tls = new Tls(config)): Host {
  const network: Network = {
    async connect(address, options) {
      const socket = createConnection({ ...address, noDelay: true });
      await once(socket, "connect").catch((cause: unknown) => {
        throw new HowdahError("unreachable", describeSocketError(cause), { cause });
      });
      return new DuplexStream(await tls.connect(socket, { ...options }));
    },
    listen: (address, accept) =>
      listenOn(
        address,
        tls.acceptor("howdah", (socket, claim) => accept(new DuplexStream(socket, claim))),
      ),
  };
  const host: Host = Object.assign(platform, { network, transport: grpcTransport(tls) });
  const credential = credentialOf(config);
  // A NodeManager may be root, and is still one of the cluster's daemons.
  if (credential.user) Object.defineProperty(host, "userName", { value: credential.user });
  const applicationKey = credential.kind === "token" ? credential.applicationKey : undefined;
  return applicationKey ? Object.assign(host, { applicationKey, gate: masterGate }) : host;
}

export async function secureDaemon(
  platform: Platform,
  config: Configuration,
  { role, site, tls }: { role: string; site: Site; tls: Tls },
): Promise<Host> {
  if (config.get(settings.needsBlockTokens) === false) {
    const danger = "anybody could read any block of a secure cluster";
    throw new HowdahError("badSetting", `${settings.needsBlockTokens.name} is false, so ${danger}. Remove it.`);
  }
  const host = secureHost(platform, config, tls);
  const gate = new DaemonGate(host, config, {
    role,
    site,
    groupsOnMachine,
    addressesOf: async (name) => (await lookup(name, { all: true }).catch(() => [])).map(({ address }) => address),
    acceptTicket: config.get(settings.authentication) === "kerberos" ? ticketAcceptor(config) : undefined,
  });
  for (const warning of await gate.refresh()) host.log.warn(warning);
  // The masters wait for an administrator's word, and warn of what is wrong with the files.
  if (role !== "namenode" && role !== "resourcemanager")
    every(host.clock, followMs, () => void Promise.allSettled([gate.refresh()]));
  checkExpiry(host, config);
  every(host.clock, dayMs, () => checkExpiry(host, config));
  return Object.assign(host, { gate });
}

function checkExpiry({ clock, log }: Platform, config: Configuration): void {
  const own = credentialOf(config);
  if (own.kind !== "certificate" || own.expiresMs - clock.nowMs() > warningDays * dayMs) return;
  const cure = "howdah security renew, or howdah deploy renew";
  log.warn(`${own.path} is good only until ${new Date(own.expiresMs).toISOString()}. To renew it: ${cure}`);
}

async function groupsOnMachine(user: string): Promise<string[]> {
  const asking = promisify(execFile)("id", ["-Gn", "--", user], { timeout: groupsLimitMs });
  // It exits with 1 for a user whom the machine does not know, and for a group that has no name.
  const { stdout } = await asking.catch((error: { code?: unknown; stdout: string }) => {
    if (error.code === 1) return error;
    throw new HowdahError("tryAgain", `Cannot learn the groups of ${user}: ${messageOf(error)}`);
  });
  return stdout.match(/\S+/g) ?? [];
}
