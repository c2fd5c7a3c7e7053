/** Whether a host can open the ports of its daemons, and reach those of the others. */

import { isLoopback } from "@howdah/platform";
import { masterAddressesByRole, portsOf } from "../daemon/needs";
import { type Finding, findingsOf } from "./findings";
import type { Answer } from "./probe-session";
import type { RemoteHost } from "./remote-host";
import type { ProbedHost } from "./survey";

// Every pair of a thousand hosts would take long, and a firewall's rules are alike for all.
const triedWorkers = 4;

/** Gives the ports on which something now listens: the probe, or a daemon that runs already. */
export async function checkPorts({
  host,
  session,
  config,
}: ProbedHost): Promise<{ findings: Finding[]; ports: number[] }> {
  const wanted = host.member.roles.flatMap((role) => portsOf(role, config).map((port) => ({ role, port })));
  const outcomes = await session.ask(
    "listen",
    wanted.map(({ port }) => port),
  );
  const problems = wanted.map(({ role, port }, index) => {
    const problem = outcomes[index]?.problem;
    if (!problem || (problem === "EADDRINUSE" && host.formerRoles.includes(role))) return false;
    const why =
      problem === "EADDRINUSE"
        ? `is in use. To see by what: sudo ss -ltnp sport = ${port}`
        : `cannot be opened (${problem}).`;
    return `Port ${port}, which its ${role} needs, ${why}`;
  });
  return { findings: findingsOf(host, "Error", problems), ports: outcomes.map(({ port }) => port) };
}

/** @param listeners All hosts, from this one on. */
export async function checkReach(
  { host, session }: ProbedHost,
  listeners: { host: RemoteHost; ports: number[] }[],
): Promise<Finding[]> {
  const isMaster = ({ member }: RemoteHost): boolean => member.roles.some((role) => role in masterAddressesByRole);
  const tried = [
    ...listeners.filter((other) => isMaster(other.host)),
    ...listeners.filter((other) => !isMaster(other.host)).slice(0, triedWorkers),
  ];
  const targets = tried.flatMap((other) => other.ports.map((port) => ({ host: other.host.name, port })));
  const outcomes = await session.ask("reach", targets);
  const texts = tried.map(({ host: { name } }) =>
    describeReach(
      name,
      name === host.name,
      targets.flatMap((target, index) =>
        target.host === name ? { ...target, ...(outcomes[index] as Answer<"reach">[number]) } : [],
      ),
    ),
  );
  return findingsOf(host, "Error", texts);
}

function describeReach(
  name: string,
  isItself: boolean,
  tries: (Answer<"reach">[number] & { port: number })[],
): string | false {
  const naming = "Add its address to /etc/hosts or to your DNS, or use that address as its name in the inventory.";
  if (tries.some(({ problem }) => /ENOTFOUND|EAI_/.test(problem)))
    return `It does not know the name ${name}. ${naming}`;
  if (!isItself && tries.some(({ address }) => isLoopback(address)))
    return `It takes the name ${name} for itself. ${naming}`;
  const closed = tries.filter(({ problem }) => problem).map(({ port }) => port);
  const cure = "Check that name's address, and let the cluster's hosts reach each other on all TCP ports.";
  return closed.length > 0 && `It cannot reach ${name} on port ${closed.join(", ")}. ${cure}`;
}
