/** What is wrong with a host, with its cure. An error stops a deployment, and a warning does not. */

import { HowdahError } from "@howdah/platform";
import type { Inventory, Member } from "./inventory";
import type { RemoteHost } from "./remote-host";
import type { Survey } from "./survey";
import { unitName } from "./units";

export interface Finding {
  host: string;
  level: "Error" | "Warning";
  text: string;
}

export function findingsOf(
  { name }: RemoteHost,
  level: Finding["level"],
  texts: (string | false | undefined)[],
): Finding[] {
  return texts.flatMap((text) => (text ? { host: name, level, text } : []));
}

export function unreachableIn({ unreachable, inventory }: Survey): Finding[] {
  return unreachable.map(({ member, isListed, reason }) =>
    isListed
      ? { host: member.name, level: "Error", text: reason }
      : {
          host: member.name,
          level: "Warning",
          text: `It is no longer listed and does not answer, so it counts as lost, and nothing is copied from it. Keep its disks until hdfs fsck / is healthy without it. ${reason.trimEnd()}${howToStop(inventory, member)}`,
        },
  );
}

function howToStop({ name, directory }: Inventory, { roles }: Member): string {
  if (roles.length === 0) return "";
  return `
If it comes back, its daemons rejoin. Without systemd, kill those in ${directory}/run/*.pid there. With it, run:
  sudo systemctl disable --now ${roles.map((role) => unitName(name, role)).join(" ")}`;
}

/** What several hosts have in common is said once. */
export function report(findings: Finding[], outcome = "Nothing has been changed."): void {
  const hostsByFinding = new Map<string, Set<string>>();
  for (const { host, level, text } of findings.toSorted((a, b) => b.level.localeCompare(a.level))) {
    const key = `${level}\0${text}`;
    hostsByFinding.set(key, (hostsByFinding.get(key) ?? new Set<string>()).add(host));
  }
  for (const [key, hosts] of hostsByFinding) console.error(key.replace("\0", ` on ${[...hosts].join(", ")}: `));
  if (findings.some(({ level }) => level === "Error")) throw new HowdahError("badSetting", outcome);
}
