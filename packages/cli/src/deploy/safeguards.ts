/** Edits of an inventory that would lose data, or let two masters act at once, are refused before anything changes. */
import { posix } from "node:path";
import { HowdahError, type Role } from "@howdah/platform";
import { dataDirectoriesByRole } from "../daemon/needs";
import { type Member, withRole } from "./inventory";
import type { ProbedHost } from "./survey";

function refuse(problem: string): never {
  throw new HowdahError("invalidArgument", problem);
}

/** Returns whether the change needs a cluster that is down. */
export function checkMasters(before: Member[], after: Member[]): boolean {
  const namesOf = (role: Role): [string[], string[]] =>
    [before, after].map((members) => withRole(members, role).map(({ name }) => name)) as [string[], string[]];
  const [[oldNameNodes, nameNodes], [oldJournalNodes, journalNodes], [oldManagers, managers]] = [
    namesOf("namenode"),
    namesOf("journalnode"),
    namesOf("resourcemanager"),
  ];
  if (oldJournalNodes.length > 0) {
    if (journalNodes.length !== oldJournalNodes.length)
      refuse(
        `The cluster has ${oldJournalNodes.length} journalnodes, and that number cannot change. Nor can it go back to one namenode.`,
      );
    if (journalNodes.filter((name) => !oldJournalNodes.includes(name)).length > 1)
      refuse("Replace one journalnode at a time, so that a majority of them always has the journal.");
  }
  const getsStandby = oldNameNodes.length === 1 && nameNodes.length > 1;
  if (getsStandby && nameNodes[0] !== oldNameNodes[0])
    refuse(`List ${oldNameNodes[0]} as the first namenode, since the file system is there.`);
  return (
    getsStandby || (oldManagers.length > 0 && managers.length > 0 && oldManagers.length > 1 !== managers.length > 1)
  );
}

/** Returns whether the cluster has never stored anything. */
export async function checkStorage(probedHosts: ProbedHost[]): Promise<boolean> {
  const surveys = probedHosts.map(async ({ host, session, config }) => {
    const pathsOf = (role: Role): string[] =>
      host.member.roles.includes(role) ? dataDirectoriesByRole[role](config) : [];
    const inUse = async (paths: string[]): Promise<string[]> =>
      (await session.ask("directories", paths)).flatMap(({ path, isInUse }) => (isInUse ? path : []));
    const disks = pathsOf("datanode");
    const dropped =
      disks.length > 0 ? (host.revision?.dataDirectories ?? []).filter((path) => !disks.includes(path)) : [];
    const [abandoned] = await inUse(dropped);
    if (abandoned && host.formerRoles.includes("datanode")) {
      const cure = `Keep ${abandoned.replace(/\/dfs\/data$/, "")} among its disks, or take the host out with one \`up\`, and put it back with another.`;
      refuse(`${host.name} has blocks in ${abandoned}, which it would no longer use. ${cure}`);
    }
    const [oldJournals, [journals]] = [host.revision?.journalDirectory, pathsOf("journalnode")];
    const hasJournal = async (root: string): Promise<boolean> =>
      (await inUse([posix.join(root, host.inventory.name)])).length > 0;
    if (oldJournals && journals && (await hasJournal(oldJournals)) && !(await hasJournal(journals)))
      refuse(`${host.name} has its journals in ${oldJournals}. Run \`down\`, and move them to ${journals} first.`);
    const names = pathsOf("namenode");
    return { host, names, hasNames: (await inUse(names)).length > 0, hasBlocks: (await inUse(disks)).length > 0 };
  });
  const hosts = await Promise.all(surveys);
  if (hosts.some(({ hasNames }) => hasNames)) return false;
  const holder = hosts.find(({ hasBlocks }) => hasBlocks);
  if (!holder) return true;
  const places = hosts.flatMap(({ host, names }) => names.map((path) => `${host.name}:${path}`)).join(", ");
  const cure =
    "Stop the old NameNode, and copy its directory there. If that is lost, copy the SecondaryNameNode's, and see -importCheckpoint.";
  return refuse(`${holder.host.name} has blocks, but there is no file system in ${places}. ${cure}`);
}
