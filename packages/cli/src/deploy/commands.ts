/** `howdah deploy`. Each command takes the inventory's path. */

import { writeFile } from "node:fs/promises";
import { adviseOn, defaultFileSystem, settings } from "@howdah/config";
import { allFinished, HowdahError, shellWord, systemCode } from "@howdah/platform";
import { warn } from "../output";
import { formatTable } from "../table";
import { certifyHosts } from "./certificates";
import { checkHosts } from "./checks";
import { report, unreachableIn } from "./findings";
import { settingsOfHost } from "./host-settings";
import { withRole } from "./inventory";
import type { ProbeSession } from "./probe-session";
import { Release } from "./release";
import type { RemoteHost } from "./remote-host";
import { withdraw } from "./revisions";
import { isActive, onEach, roll, servicesOf, startOrder } from "./rollout";
import { checkMasters, checkStorage } from "./safeguards";
import { type ProbedHost, type Survey, survey } from "./survey";
import { bringUp } from "./up";

const template = `# The hosts of a Howdah cluster. After any change: howdah deploy up

name = main
# authentication = kerberos  the cluster is secure, and with this takes tickets too; "none" lets anybody in
# user = hadoop              the account to log in to, which runs the daemons
# dfs.replication = 2        any setting goes here, or on one host's line

# Each host, by the name that the others know it by, and then its roles.
one.example      master
two.example      worker
three.example    worker
four.example     worker

# five.example   worker  rack=/rack-2  disks=/mnt/a,/mnt/b  ssh=ubuntu@203.0.113.5
# six.example    client
# To reach the cluster through ssh, make a host a gateway as well.
# For standbys, make two hosts a master, and three a journalnode as well.
`;

export async function init(path: string): Promise<void> {
  await writeFile(path, template, { flag: "wx" }).catch((error: unknown) => {
    throw systemCode(error) === "EEXIST"
      ? new HowdahError("alreadyExists", `${path} exists, and is left as it is.`)
      : error;
  });
  console.log(
    `Put your hosts in ${path}. Then: howdah deploy up${path === "howdah.inventory" ? "" : ` ${shellWord(path)}`}`,
  );
}

export async function check(path: string): Promise<void> {
  const found = await survey(path);
  const probedHosts = await examine(found, new Release());
  checkMasters(found.formerMembers, found.inventory.hosts);
  await checkStorage(probedHosts);
  console.log("Every host is fit.");
}

export async function up(path: string): Promise<void> {
  const [found, release] = [await survey(path), new Release()];
  const probedHosts = await examine(found, release);
  const hasChanged = await bringUp(found, probedHosts, release);
  const { host, config } =
    probedHosts.find((probed) => probed.host.member.roles.length === 0) ?? (probedHosts[0] as ProbedHost);
  console.log(
    `${hasChanged ? "The cluster is up" : "Nothing had to change. The cluster is up"} at ${defaultFileSystem(config).uri}.`,
  );
  console.log(`To use it: ssh ${host.member.destination}, and then: export PATH=${shellWord(host.path("bin"))}:$PATH`);
  if (found.inventory.authentication !== "none")
    console.log(
      `To let others in, on ${withRole(found.inventory.hosts, "namenode")[0]?.name}: howdah security add-users`,
    );
}

export async function renew(path: string): Promise<void> {
  const found = await findDeployment(path);
  report(unreachableIn(found));
  if (!found.hosts.some(({ revision }) => revision?.isSecure))
    throw new HowdahError("badSetting", "The cluster is not secure, and so has no certificates.");
  const renewed = await certifyHosts(asDeployed(found), { areAllDue: true });
  console.log(
    `${renewed.map(({ name }) => name).join(", ")} have new certificates, which their daemons take up by themselves.`,
  );
}

export async function rollback(path: string): Promise<void> {
  const found = await findDeployment(path);
  report(unreachableIn(found));
  const hosts = asDeployed(found);
  const reached = withdraw(hosts);
  await allFinished(reached.map((host) => host.save()));
  await roll(hosts, console.log);
  console.log(
    `${reached.map(({ name }) => name).join(", ")} went back. The next \`up\` will follow the inventory and this copy of Howdah again.`,
  );
}

export async function down(path: string): Promise<void> {
  const found = await findDeployment(path);
  const services = servicesOf(found.hosts, (host) => host.formerRoles);
  for (const role of startOrder.toReversed())
    await onEach(
      services.filter((service) => service.role === role),
      (service) => service.stop(),
    );
  report(unreachableIn(found), "The daemons of the other hosts have stopped.");
  console.log("The cluster has stopped. Its data stays.");
}

export async function status(path: string): Promise<void> {
  const found = await findDeployment(path);
  const services = servicesOf(found.hosts, (host) => [...host.formerRoles, ...host.member.roles]);
  const states = await onEach(services, async (service) => {
    const { isRunning, isCurrent, problem } = await service.state();
    if (!isRunning) return "down";
    const hasStandby =
      withRole(found.formerMembers, service.role).length > 1 && /^(namenode|resourcemanager)$/.test(service.role);
    const notes = [hasStandby && ((await isActive(service)) ? "active" : "standby"), !isCurrent && "not restarted yet"];
    return [problem ? "not ready" : "ready", ...notes.filter(Boolean)].join(", ") + (problem ? `: ${problem}` : "");
  });
  const rows = found.hosts.flatMap((host) => {
    const revision = host.revision ? [String(host.revision.number), host.revision.release] : ["-", "-"];
    const own = services
      .filter((service) => service.host === host)
      .map((service) => [service.role, states.get(service) ?? ""]);
    return (own.length > 0 ? own : [["client", host.revision ? "installed" : "not installed"]]).map(
      ([role = "", state = ""]) => [host.name, role, ...revision, state],
    );
  });
  process.stdout.write(formatTable([["HOST", "ROLE", "REVISION", "HOWDAH", "STATE"], ...rows]));
  report(unreachableIn(found), "Not every host has answered.");
  if ([...states.values()].some((state) => !state.startsWith("ready")))
    throw new HowdahError("unreachable", "Not every daemon is ready.");
}

async function findDeployment(path: string): Promise<Survey> {
  const found = await survey(path);
  await found.close();
  if (found.hosts.some(({ revision }) => revision)) return found;
  report(unreachableIn(found));
  const { name, directory } = found.inventory;
  const others = found.hosts.flatMap(({ facts }) => facts.deployments.map((one) => `${one.name} in ${one.root}`));
  const hint = others.length > 0 ? ` They have ${[...new Set(others)].join(", ")}.` : " To make it: howdah deploy up";
  throw new HowdahError("notFound", `No host has a cluster ${name} in ${directory}.${hint}`);
}

/** Rejects if there is an error. Otherwise it gives the inventory's hosts, each with its settings. */
async function examine(found: Survey, release: Release): Promise<ProbedHost[]> {
  const { inventory, hosts, sessions } = found;
  const given = [...inventory.properties, ...inventory.hosts.flatMap(({ properties }) => properties)];
  const probedHosts = inventory.hosts.flatMap((listed) =>
    hosts
      .filter(({ member }) => member === listed)
      .map((host) => ({
        host,
        session: sessions.get(host) as ProbeSession,
        config: settingsOfHost(inventory, listed, host.facts.root),
      })),
  );
  for (const advice of adviseOn(given, probedHosts[0]?.config.properties)) warn(advice);
  report([...unreachableIn(found), ...(await checkHosts(probedHosts, release.platform))]);
  const [{ config }, { length: dataNodes }] = [probedHosts[0] as ProbedHost, withRole(inventory.hosts, "datanode")];
  if (config.get(settings.replication) > dataNodes)
    warn(
      `${settings.replication.name} is ${config.get(settings.replication)}, but a block can have only one replica on each DataNode, and there ${dataNodes === 1 ? "is" : "are"} ${dataNodes}.`,
    );
  return probedHosts;
}

/** With the roles that they have, whatever the inventory says now. */
function asDeployed({ hosts }: Survey): RemoteHost[] {
  for (const host of hosts) host.member.roles = host.formerRoles;
  return hosts.filter(({ revision }) => revision);
}
