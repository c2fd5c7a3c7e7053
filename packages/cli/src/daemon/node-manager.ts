/** Gives the NodeManager what it must not import: MapReduce's shuffle and runner, and the facts of this machine. */

import { stat } from "node:fs/promises";
import { join } from "node:path";
import { type Configuration, isSecure, masterLocations, type Property, settings, workerName } from "@howdah/config";
import { shuffleServiceName, startShuffleService } from "@howdah/mapreduce/shuffle";
import { type AuxiliaryService, type Security, startNodeManager } from "@howdah/nodemanager";
import { type Daemon, HowdahError } from "@howdah/platform";
import { unpack } from "@howdah/platform/archives";
import { machineResources, nodeProcesses } from "@howdah/platform/node";
import type { Host } from "@howdah/rpc";
import { readCertificateFile, securityDirectory } from "@howdah/security/node";
import { runnerScript } from "../installation";
import { confinementFor, waryDisk, whyCannotConfine } from "./confinement";
import { nodeManagerDirectories } from "./needs";

export async function startWiredNodeManager(host: Host, config: Configuration): Promise<Daemon> {
  const shuffle: AuxiliaryService = {
    port: config.get(settings.shufflePort),
    start: (address, applications) => startShuffleService(host, config, address, applications),
  };
  const security = isSecure(config) ? await securityOf(host, config) : undefined;
  const disk = security?.confinement ? waryDisk : host.disk;
  return startNodeManager({ ...host, disk, processes: nodeProcesses }, config, {
    security,
    machine: machineResources(),
    services: config.get(settings.auxiliaryServices).length > 0 ? { [shuffleServiceName]: shuffle } : {},
    unpack,
    runner: {
      command: (heapMb) => [process.execPath, `--max-old-space-size=${heapMb}`, runnerScript],
      spareMemoryMb: config.get(settings.mapMemoryMb),
      properties: containerProperties(config),
    },
  });
}

async function securityOf(host: Host, config: Configuration): Promise<Security> {
  const { path, ca: authority } = readCertificateFile(join(securityDirectory(config), "nodemanager.pem"));
  if (!config.get(settings.confines)) {
    host.log.warn(`${settings.confines.name} is false, so any job can read the daemons' keys and other jobs' files.`);
    return { authority, confinement: undefined };
  }
  // Containers read what root has fetched for them.
  process.umask(0o022);
  const directories = nodeManagerDirectories(config);
  const made = await Promise.allSettled(directories.map((directory) => host.disk.makeDirectory(directory)));
  const problem = await whyCannotConfine(directories.filter((_, index) => made[index]?.status === "fulfilled"));
  if (!problem) return { authority, confinement: confinementFor(host.userName, (await stat(path)).uid) };
  const cure = `If all its users are trusted with the daemons' keys, set ${settings.confines.name} to false.`;
  throw new HowdahError(
    "badSetting",
    `The NodeManager cannot give containers accounts of their own, since ${problem}. ${cure}`,
  );
}

/** A job cannot change where its node is or how that reaches the masters: the client may know them by other names. */
function containerProperties(config: Configuration): Property[] {
  const pinned = Object.entries({
    ...masterLocations(config),
    [settings.workerName.name]: workerName(config),
    [settings.authentication.name]: config.get(settings.authentication),
  });
  const source = "the NodeManager's settings";
  return [...pinned.map(([name, value]) => ({ name, value, source, final: true })), ...config.expandedProperties];
}
