/** Whether the hosts are fit: their systems, clocks and disks here, and their network in network-checks.ts. */

import { settings } from "@howdah/config";
import { shellWord } from "@howdah/platform";
import { dataDirectoriesByRole, nodeManagerDirectories } from "../daemon/needs";
import { type Finding, findingsOf } from "./findings";
import { confines } from "./host-settings";
import { checkPorts, checkReach } from "./network-checks";
import { deploymentEntries, type RemoteHost } from "./remote-host";
import { usesSystemd } from "./services";
import type { ProbedHost } from "./survey";

const minOpenFiles = 16_384;
const maxSwappiness = 10;
const maxSkewMs = 5000;
const minFreeBytes = 2 ** 30;

export async function checkHosts(probedHosts: ProbedHost[], platform: string): Promise<Finding[]> {
  const own = await Promise.all(
    probedHosts.map(async (probed) => {
      const { host } = probed;
      const { errors, warnings } = checkSystem(host, platform);
      const { findings, ports } = await checkPorts(probed);
      const all = [
        ...findingsOf(host, "Error", errors),
        ...findingsOf(host, "Warning", [...warnings, ...(await checkClock(probed))]),
      ];
      return {
        findings: [...all, ...findings, ...(await checkDisks(probed)), ...(await checkConfinement(probed))],
        ports,
      };
    }),
  );
  const listeners = probedHosts.map(({ host }, index) => ({ host, ports: own[index]?.ports ?? [] }));
  const ofNetwork = await Promise.all(
    probedHosts.map((probed, index) => checkReach(probed, [...listeners.slice(index), ...listeners.slice(0, index)])),
  );
  return [...own.flatMap(({ findings }) => findings), ...ofNetwork.flat()];
}

export function checkSystem(host: RemoteHost, platform: string): Record<"errors" | "warnings", (string | false)[]> {
  const { facts, state, inventory, member } = host;
  const stranger = facts.state ? undefined : facts.entries.find((entry) => !deploymentEntries.includes(entry));
  const elsewhere = facts.state ? [] : facts.deployments;
  const [earlierSelf, other] = [elsewhere.find(({ name }) => name === inventory.name), elsewhere[0]];
  const sysctl = (setting: string): string =>
    `echo ${setting} | sudo tee -a /etc/sysctl.d/90-howdah.conf; sudo sysctl --system`;
  const errors = [
    stranger !== undefined &&
      `${facts.root} holds ${stranger}, which is not Howdah's. Choose another directory in the inventory.`,
    state.name !== inventory.name &&
      `${facts.root} holds the cluster ${state.name}. Use that name, or another directory.`,
    earlierSelf !== undefined &&
      `The cluster ${inventory.name} is in ${earlierSelf.root}. To move it, run \`down\` with that directory, and then: mv -T ${earlierSelf.root} ${facts.root}`,
    facts.platform !== platform &&
      !facts.hasNpm &&
      `It is ${facts.platform} and this machine ${platform}, so it must fetch some libraries itself. Install npm there.`,
  ];
  const warnings = [
    other !== undefined &&
      !earlierSelf &&
      `It also has the cluster ${other.name}, in ${other.root}. ${inventory.name} is a new one, with none of those files.`,
    facts.isRoot && "Daemons would run as root. Make an account for them, and name it in the inventory: user = NAME",
    facts.hasSystemd &&
      !usesSystemd(host) &&
      `${facts.user} may not use sudo without a password, so its daemons get no systemd units, and do not come back after a reboot.`,
    !usesSystemd(host) &&
      facts.maxOpenFiles < minOpenFiles &&
      `A process may open ${facts.maxOpenFiles} files. To raise that, add "${facts.user} hard nofile 65536" to /etc/security/limits.conf.`,
    facts.hasSwap &&
      facts.swappiness > maxSwappiness &&
      `vm.swappiness is ${facts.swappiness}, and a master that is swapped out loses its lease. To mend it: ${sysctl("vm.swappiness=1")}`,
    facts.overcommit === 2 &&
      `vm.overcommit_memory is 2, so starting a task may fail with memory to spare. To mend it: ${sysctl("vm.overcommit_memory=0")}`,
  ];
  return { errors, warnings: member.roles.length > 0 ? warnings : [] };
}

async function checkClock({ session }: ProbedHost): Promise<string[]> {
  const [beforeMs, theirsMs, afterMs] = [Date.now(), await session.ask("time", null), Date.now()];
  const skewMs = Math.max(beforeMs - theirsMs, theirsMs - afterMs);
  if (skewMs <= maxSkewMs) return [];
  const cure = "To mend it, on the one that is wrong: sudo timedatectl set-ntp true";
  return [
    `Its clock is ${Math.round(skewMs / 1000)} s from this machine's, so the times of files and logs will mislead. ${cure}`,
  ];
}

async function checkDisks({ host, session, config }: ProbedHost): Promise<Finding[]> {
  const { facts, member } = host;
  const all = await session.ask("directories", [
    facts.root,
    ...member.roles.flatMap((role) => dataDirectoriesByRole[role](config)),
  ]);
  const ofBlocks = member.roles.includes("datanode") ? dataDirectoriesByRole.datanode(config) : [];
  const ofRoot = confines(config) ? nodeManagerDirectories(config) : host.directoriesOfRoot;
  const disks = all.filter(({ path }) => ofBlocks.includes(path));
  const twin = disks.find(({ device }, index) => disks.findIndex((other) => other.device === device) !== index);
  const cure = (path: string): string => `To mend it: sudo install -d -o ${facts.user} ${path}`;
  return [
    ...findingsOf(
      host,
      "Error",
      all.map(
        ({ path, nearest, isWritable }) =>
          !isWritable && !ofRoot.includes(path) && `${facts.user} cannot write in ${nearest}. ${cure(path)}`,
      ),
    ),
    ...findingsOf(host, "Warning", [
      ...all.map(
        ({ nearest, freeBytes }) =>
          freeBytes < minFreeBytes && `The disk of ${nearest} has only ${Math.floor(freeBytes / 2 ** 20)} MB free.`,
      ),
      twin &&
        `${twin.path} shares a file system with another of its disks, so its space counts twice. Is each one mounted?`,
    ]),
  ];
}

async function checkConfinement({ host, session, config }: ProbedHost): Promise<Finding[]> {
  const { facts, member } = host;
  if (!member.roles.includes("nodemanager") || !confines(config)) return [];
  const needed = await session.ask("directories", [facts.root, facts.nodePath, ...nodeManagerDirectories(config)]);
  const way = `if all users are trusted with the cluster's keys, add to the inventory: ${settings.confines.name} = false`;
  return findingsOf(host, "Error", [
    !facts.isRoot &&
      !facts.hasSudo &&
      `To give jobs accounts of their own, its NodeManager must be root. Let ${facts.user} use sudo without a password or, ${way}`,
    ...needed.map(
      ({ closed }) =>
        closed &&
        `Jobs have accounts of their own, which cannot pass ${closed}. To mend it: sudo chmod o+x ${shellWord(closed)}`,
    ),
  ]);
}
