/** Finds the hosts of a deployment: those in the inventory, and those that they remember. */
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Configuration } from "@howdah/config";
import { allFinished, HowdahError, messageOf, systemCode } from "@howdah/platform";
import { type Inventory, type Member, parseInventory } from "./inventory";
import { ProbeSession } from "./probe-session";
import { RemoteHost } from "./remote-host";

export interface Survey {
  inventory: Inventory;
  /** Those beside the inventory, which go to every host as they are. */
  sideFiles: [name: string, content: string][];
  /** Those that have answered. Their sessions are open until `close`. */
  hosts: RemoteHost[];
  sessions: Map<RemoteHost, ProbeSession>;
  unreachable: { member: Member; isListed: boolean; reason: string }[];
  /** The cluster as the last `up` has left it. */
  formerMembers: Member[];
  close(): Promise<void>;
}

/** A listed host, with its open probe and the settings that it is to get. */
export interface ProbedHost {
  host: RemoteHost;
  session: ProbeSession;
  config: Configuration;
}

const sideFileNames = ["capacity-scheduler.xml", "fair-scheduler.xml", "hadoop-policy.xml"];

export async function survey(path: string): Promise<Survey> {
  const bytes = await readFile(path).catch((error: unknown) => {
    if (systemCode(error) !== "ENOENT") throw error;
    throw new HowdahError("notFound", `There is no ${path}. To begin one: howdah deploy init ${path}`);
  });
  const inventory = parseInventory(bytes, path);
  const beside = (name: string): string => join(dirname(path), name);
  const sideFiles: Survey["sideFiles"] = sideFileNames
    .filter((name) => existsSync(beside(name)))
    .map((name) => [name, readFileSync(beside(name), "utf8")]);
  const [sessions, unreachable] = [new Map<RemoteHost, ProbeSession>(), [] as Survey["unreachable"]];
  const visit = async (member: Member, isListed: boolean): Promise<RemoteHost[]> => {
    try {
      const session = await ProbeSession.open(inventory, member);
      const host = new RemoteHost(
        inventory,
        isListed ? member : { ...member, roles: [] },
        await session.ask("facts", inventory.directory),
      );
      sessions.set(host, session);
      return [host];
    } catch (error) {
      unreachable.push({ member, isListed, reason: messageOf(error) });
      return [];
    }
  };
  const listed = (await Promise.all(inventory.hosts.map((host) => visit(host, true)))).flat();
  followRenames(listed, inventory);
  // A host that was away has an older view, or one from before it was taken out.
  const [latest] = listed.toSorted((a, b) => b.state.changes - a.state.changes);
  const formerMembers = latest?.state.members ?? [];
  const gone = formerMembers.filter(({ name }) => !inventory.hosts.some((host) => host.name === name));
  const hosts = [...listed, ...(await Promise.all(gone.map((member) => visit(member, false)))).flat()];
  const close = (): Promise<void> => allFinished([...sessions.values()].map((session) => session.close()));
  return { inventory, sideFiles, hosts, sessions, unreachable, formerMembers, close };
}

/** A host that answers under a new name has not left, and is not new. */
function followRenames(listed: RemoteHost[], inventory: Inventory): void {
  const renamed = listed.filter(({ state }) => !inventory.hosts.some(({ name }) => name === state.host));
  for (const member of listed.flatMap(({ state }) => state.members)) {
    const { name, destination } = renamed.find(({ state }) => state.host === member.name)?.member ?? member;
    Object.assign(member, { name, destination });
  }
}
