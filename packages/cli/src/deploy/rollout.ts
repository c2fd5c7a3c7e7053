/** Brings the daemons of every host to its roles and its newest revision, with never two of a role down at once. */
import { allFinished, type Role } from "@howdah/platform";
import { commandLine } from "../ssh";
import type { RemoteHost } from "./remote-host";
import { Service, type ServiceState } from "./services";

/** DataNodes come before NameNodes, since a NameNode on a new host is of no use until they report to it. */
export const startOrder: Role[] = [
  "journalnode",
  "datanode",
  "namenode",
  "secondarynamenode",
  "resourcemanager",
  "nodemanager",
  "historyserver",
  "gateway",
];

type Say = (news: string) => void;

export function servicesOf(hosts: RemoteHost[], rolesOf = (host: RemoteHost) => host.member.roles): Service[] {
  return startOrder.flatMap((role) =>
    hosts.filter((host) => rolesOf(host).includes(role)).map((host) => new Service(host, role)),
  );
}

/** sshd turns away connections when more than ten are being made, so a host is asked one thing at a time. */
export async function onEach<T>(
  services: Service[],
  action: (service: Service) => Promise<T>,
): Promise<Map<Service, T>> {
  const results = new Map<Service, T>();
  const hosts = [...new Set(services.map(({ host }) => host))];
  await allFinished(
    hosts.map(async (host) => {
      for (const service of services.filter((one) => one.host === host)) results.set(service, await action(service));
    }),
  );
  return results;
}

/** Resolves with whether it has started anything. */
export async function roll(hosts: RemoteHost[], say: Say): Promise<boolean> {
  const services = servicesOf(hosts);
  const states = await onEach(services, (service) => service.state());
  const stateOf = (service: Service): ServiceState => states.get(service) as ServiceState;
  const down = services.filter((service) => !stateOf(service).isRunning);
  const outdated = services.filter((service) => stateOf(service).isRunning && !stateOf(service).isCurrent);
  // Daemons wait for each other by themselves.
  await onEach(down, (service) => {
    say(`Starting the ${service.title}`);
    return service.start();
  });

  for (const role of startOrder) {
    const peers = services.filter((service) => service.role === role);
    const turns = await inTurn(
      peers.filter((peer) => outdated.includes(peer)),
      stateOf,
    );
    if (turns.length > 0)
      await onEach(
        peers.filter((peer) => !turns.includes(peer)),
        (peer) => peer.awaitReady(say),
      );
    for (const service of turns) {
      say(`Restarting the ${service.title}`);
      await service.restart();
      await service.awaitReady(say);
    }
  }
  await onEach(services, (service) => service.awaitReady(say));
  return down.length + outdated.length > 0;
}

/** Those that do no work come first and an active master last, so that there is one failover. */
async function inTurn(peers: Service[], stateOf: (service: Service) => ServiceState): Promise<Service[]> {
  const active = await onEach(peers.length > 1 ? peers : [], isActive);
  const rank = (service: Service): number => (stateOf(service).problem ? 0 : active.get(service) ? 2 : 1);
  return peers.toSorted((a, b) => rank(a) - rank(b));
}

/** Of a master that has a standby. */
export async function isActive({ host, role }: Service): Promise<boolean> {
  if (role !== "namenode" && role !== "resourcemanager") return false;
  const tool = role === "namenode" ? ["hdfs", "haadmin"] : ["yarn", "rmadmin"];
  const ownLine = RegExp(`^${host.name.replaceAll(".", "\\.")}:\\d+\\s+active`, "m");
  const script = `${commandLine(host.path("bin/howdah"), ...tool, "-getAllServiceState")} || true`;
  return ownLine.test(await host.run(script));
}
