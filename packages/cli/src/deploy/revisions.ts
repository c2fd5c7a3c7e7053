/** Each host keeps its last few revisions: a release with settings. The newest is the one that its daemons should run. */

import { createHash } from "node:crypto";
import { isSecure, masterLocations, settings, siteFilesOf } from "@howdah/config";
import { allFinished, HowdahError } from "@howdah/platform";
import { dataDirectoriesByRole, nodeManagerDirectories } from "../daemon/needs";
import { confines } from "./host-settings";
import type { Release } from "./release";
import type { RemoteHost } from "./remote-host";
import type { ProbedHost, Survey } from "./survey";

const keptRevisions = 4;

const digest = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 8);

/** Gives the hosts whose revision it has changed. No daemon notices yet. */
export async function stage(
  probedHosts: ProbedHost[],
  release: Release,
  sideFiles: Survey["sideFiles"],
  say: (news: string) => void,
): Promise<RemoteHost[]> {
  const number = 1 + newestNumber(probedHosts.map(({ host }) => host));
  const changed: RemoteHost[] = [];
  await allFinished(
    probedHosts.map(async ({ host, config }) => {
      const files = [...siteFilesOf(config.properties), ...sideFiles];
      const { revision, facts, state } = host;
      const wanted = { release: release.id, settings: digest(files), nodePath: facts.nodePath };
      if (await host.install(release)) say(`Installed Howdah ${release.id} on ${host.name}`);
      await host.writeSettings(wanted.settings, files);
      if (revision && digest({ ...revision, ...wanted }) === digest(revision)) return;
      const directories = Object.values(settings).filter(({ name }) => /\.(dir|local-dirs)$/.test(name));
      const layout = digest([
        masterLocations(config),
        directories.map(({ name }) => config.text(name)),
        ...(isSecure(config) ? ["secure"] : []),
      ]);
      const dataDirectories = dataDirectoriesByRole.datanode(config);
      const journalDirectory = config.get(settings.journalDirectory);
      state.revisions.push({
        number,
        ...wanted,
        layout,
        dataDirectories,
        journalDirectory,
        isSecure: isSecure(config),
        directoriesOfRoot: confines(config) ? nodeManagerDirectories(config) : undefined,
      });
      changed.push(host);
    }),
  );
  return changed;
}

/** Forgets old revisions, once no daemon runs from them. */
export function forgetOld(hosts: RemoteHost[]): void {
  for (const { state } of hosts) state.revisions = state.revisions.slice(-keptRevisions);
}

/** Drops the last change from the hosts that it has reached, and gives those. One that it has added stays as it is. */
export function withdraw(hosts: RemoteHost[]): RemoteHost[] {
  const experienced = hosts.filter(({ state }) => state.revisions.length > 1);
  const reached = experienced.filter(({ revision }) => revision?.number === newestNumber(experienced));
  if (reached.length === 0) throw new HowdahError("notFound", "There is no earlier revision to go back to.");
  if (reached.some(({ state, revision }) => state.revisions.at(-2)?.layout !== revision?.layout)) {
    const problem =
      "The last change has moved a master or a directory, or turned security on or off, so going back could lose data or lay it open.";
    const cure = "Go forward instead: mend the hosts or the inventory, and run howdah deploy up.";
    throw new HowdahError("invalidArgument", `${problem} ${cure}`);
  }
  for (const { state } of reached) state.revisions.pop();
  return reached;
}

function newestNumber(hosts: RemoteHost[]): number {
  return Math.max(0, ...hosts.map(({ revision }) => revision?.number ?? 0));
}
