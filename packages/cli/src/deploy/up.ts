/** `howdah deploy up`. Every step looks before it acts, so it can be run again after any interruption. */

import { allFinished, HowdahError, messageOf, type Role } from "@howdah/platform";
import { warn } from "../output";
import { certifyHosts } from "./certificates";
import type { Member } from "./inventory";
import type { Release } from "./release";
import type { RemoteHost } from "./remote-host";
import { forgetOld, stage, withdraw } from "./revisions";
import { onEach, roll, servicesOf } from "./rollout";
import { checkMasters, checkStorage } from "./safeguards";
import type { Service } from "./services";
import type { ProbedHost, Survey } from "./survey";

const say = console.log;

/** Resolves with whether anything had to be done. */
export async function bringUp(survey: Survey, probedHosts: ProbedHost[], release: Release): Promise<boolean> {
  const { inventory, hosts, formerMembers } = survey;
  const needsStop = checkMasters(formerMembers, inventory.hosts);
  const isNew = await checkStorage(probedHosts);
  // The probes hold the daemons' ports.
  await survey.close();
  if (needsStop) await requireDown(hosts, "A master cannot get or lose its standby");
  const isSecure = inventory.authentication !== "none";
  if (
    hosts.some(
      ({ revision, formerRoles }) => revision && formerRoles.length > 0 && Boolean(revision.isSecure) !== isSecure,
    )
  )
    await requireDown(hosts, "Authentication cannot be turned on or off");
  const certified = isSecure ? await certifyHosts(hosts) : [];
  if (certified.length > 0) say(`Issued certificates to ${certified.map(({ name }) => name).join(", ")}`);

  const listed = probedHosts.map(({ host }) => host);
  const leaving = servicesOf(hosts, (host) => host.formerRoles.filter((role) => !host.member.roles.includes(role)));
  const isWorker = ({ role }: Service): boolean => role === "datanode" || role === "nodemanager";
  const changed = await stage(probedHosts, release, survey.sideFiles, say);
  await stopAll(leaving.filter((service) => !isWorker(service)));
  // Workers that leave are remembered until they have, and so is all that is about to start.
  await saveMembers(hosts, withLeavers(inventory.hosts, leaving.filter(isWorker)));
  const [nameNode, standby] = listed.filter(({ member }) => member.roles.includes("namenode")) as [
    RemoteHost,
    RemoteHost?,
  ];
  if (isNew && !standby) {
    say(`Formatting the NameNode on ${nameNode.name}`);
    await nameNode.howdah("hdfs", "namenode", "-format", "-nonInteractive");
  }

  const hasRolled = await roll(listed, say).catch((error: unknown) => goBack(changed, error));
  await decommission(
    nameNode,
    leaving.filter(({ role }) => role === "datanode"),
  );
  await stopAll(leaving.filter(isWorker));
  forgetOld(listed);
  await saveMembers(hosts, inventory.hosts);
  await allFinished(listed.map((host) => host.prune()));
  for (const host of hosts.filter((one) => !listed.includes(one)))
    say(`${host.name} has left. Its files stay in ${host.facts.root}.`);
  return hasRolled || certified.length + changed.length + leaving.length + survey.unreachable.length > 0;
}

async function requireDown(hosts: RemoteHost[], obstacle: string): Promise<void> {
  const states = await onEach(
    servicesOf(hosts, (host) => host.formerRoles),
    (service) => service.state(),
  );
  if ([...states.values()].some(({ isRunning }) => isRunning))
    throw new HowdahError("inUse", `${obstacle} while the cluster runs. First: howdah deploy down`);
}

function withLeavers(members: Member[], leaving: Service[]): Member[] {
  const all = new Map(members.map((member) => [member.name, member]));
  for (const { host, role } of leaving) {
    const roles: Role[] = [...(all.get(host.name)?.roles ?? []), role];
    all.set(host.name, { ...host.member, roles });
  }
  return [...all.values()];
}

async function saveMembers(hosts: RemoteHost[], members: Member[]): Promise<void> {
  const changes = 1 + Math.max(...hosts.map(({ state }) => state.changes));
  for (const { state } of hosts) {
    Object.assign(state, {
      changes,
      members: members.map(({ name, destination, roles }) => ({ name, destination, roles })),
    });
  }
  await allFinished(hosts.map((host) => host.save()));
}

async function stopAll(services: Service[]): Promise<void> {
  await onEach(services, (service) => {
    say(`Stopping the ${service.title}`);
    return service.stop();
  });
}

async function decommission(nameNode: RemoteHost, dataNodes: Service[]): Promise<void> {
  if (dataNodes.length === 0) return;
  // One that is down may have the only copy of something.
  await onEach(dataNodes, async (service) => {
    if (!(await service.state()).isRunning) await service.start();
    await service.awaitReady(say);
  });
  const names = dataNodes.map(({ host }) => host.name);
  say(`Copying the blocks of ${names.join(", ")} to the others`);
  await nameNode.howdah("hdfs", "dfsadmin", "-decommission", ...names);
}

/** After a daemon has failed to come up, the cluster is not left half changed. */
async function goBack(changed: RemoteHost[], failure: unknown): Promise<never> {
  if (!changed.some(({ state }) => state.revisions.length > 1)) throw failure;
  console.error(messageOf(failure));
  const reached = withdraw(changed);
  warn("Going back to the revision before.");
  await allFinished(reached.map((host) => host.save()));
  await roll(reached, say);
  throw new HowdahError("ioFailure", "The change has failed, and has been undone.");
}
