/** The settings that make daemons share one machine, and how a cluster's site files are kept up to date. */
import { randomInt } from "node:crypto";
import { availableParallelism, totalmem } from "node:os";
import { basename } from "node:path";
import {
  type Configuration,
  formatSiteFile,
  nameNodeAddress,
  type Property,
  settings,
  siteFileFor,
} from "@howdah/config";
import { type Address, HowdahError, isError, messageOf, replaceFile } from "@howdah/platform";
import { listenOn, nodeDisk } from "@howdah/platform/node";
import type { Role } from "../installation";
import { dataDirectoriesOf, type LocalCluster } from "./local-cluster";

const loopback = "127.0.0.1";
const resourceManagerAddresses = [
  settings.resourceManagerAddress,
  settings.schedulerAddress,
  settings.resourceTrackerAddress,
];
// Room for a master and two tasks.
const minWorkerMemoryMb = 1536;

export function initialSettings(workers: number): Record<string, string | number> {
  return {
    [settings.defaultFs.name]: settings.defaultFs.default,
    [settings.dataDirectories.name]: "${hadoop.tmp.dir}/disk-1,${hadoop.tmp.dir}/disk-2",
    [settings.dataNodeAddress.name]: `${loopback}:0`,
    [settings.dataNodeRpcAddress.name]: `${loopback}:0`,
    [settings.shufflePort.name]: 0,
    [settings.heartbeatIntervalMs.name]: "1s",
    [settings.staleIntervalMs.name]: "6s",
    [settings.recheckIntervalMs.name]: "2500ms",
    [settings.socketTimeoutMs.name]: "20s",
    [settings.nodeExpiryMs.name]: "15s",
    [settings.nodeMemoryMb.name]: Math.max(minWorkerMemoryMb, Math.floor((0.8 * totalmem()) / 2 ** 20 / workers)),
    [settings.nodeVcores.name]: Math.max(2, Math.ceil(availableParallelism() / workers)),
  };
}

export async function randomPortSettings(): Promise<Record<string, string>> {
  const ports = new Set<number>();
  const addresses = [...resourceManagerAddresses, settings.historyAddress];
  while (ports.size <= addresses.length) {
    // Below the range from which systems pick ports by themselves, so they stay free while the cluster is stopped.
    const port = randomInt(20_000, 32_000);
    if (!(await whyUnusable({ host: loopback, port }))) ports.add(port);
  }
  const [first, ...others] = [...ports].map((port) => `${loopback}:${port}`);
  const yarn = addresses.map(({ name }, index) => [name, others[index]]);
  return { [settings.defaultFs.name]: `hdfs://${first}`, ...Object.fromEntries(yarn) };
}

/** Refuses settings that are each allowed, but that could not work together in this cluster. */
export function checkWorkable({ daemons }: LocalCluster, config: Configuration): void {
  const [blockSize, minimum] = [config.get(settings.blockSize), config.get(settings.minBlockSize)];
  if (blockSize < minimum) {
    const problem = `${settings.blockSize.name} is ${blockSize}, which is below ${settings.minBlockSize.name}`;
    throw new HowdahError("badSetting", `${problem} (${minimum}). Raise the one, or lower the other.`);
  }
  const directories = daemons.flatMap((daemon) => dataDirectoriesOf(daemon, config));
  const shared = directories.find((directory, index) => directories.indexOf(directory) !== index);
  if (shared) {
    const cure = "Put ${howdah.worker.name} or ${hadoop.tmp.dir} in its path, since each has its own.";
    throw new HowdahError("badSetting", `Several daemons would share the directory ${shared}. ${cure}`);
  }
}

/** This comes before any worker starts, or it could join some other cluster's master on the same port. */
export async function checkPortsAreFree(config: Configuration, roles: Role[]): Promise<void> {
  const addresses = [
    ...(roles.includes("namenode") ? [nameNodeAddress(config)] : []),
    ...(roles.includes("resourcemanager") ? resourceManagerAddresses.map((setting) => config.get(setting)) : []),
    ...(roles.includes("historyserver") ? [config.get(settings.historyAddress)] : []),
  ];
  for (const address of addresses) {
    const problem = address.port === 0 ? "Workers cannot find a master on port 0." : await whyUnusable(address);
    if (problem) throw new HowdahError("inUse", `${problem} To start the cluster on free ports, add --random-ports.`);
  }
}

async function whyUnusable(address: Address): Promise<string | undefined> {
  try {
    await (await listenOn(address, (socket) => socket.destroy())).close();
    return undefined;
  } catch (error) {
    if (isError(error, "inUse")) return messageOf(error);
    throw error;
  }
}

/** Rewrites only the files in which something changes, so the others keep their owner's comments. */
export async function saveSettings(cluster: LocalCluster, properties: Property[]): Promise<void> {
  const stored = await cluster.readProperties();
  const fileOf = ({ name, source }: Property): string =>
    source.endsWith("-site.xml") ? basename(source) : siteFileFor(name);
  await nodeDisk.makeDirectory(cluster.path("conf"));
  for (const file of new Set([...stored, ...properties].map(fileOf))) {
    const [before, after] = [stored, properties].map((all) =>
      formatSiteFile(all.filter((property) => fileOf(property) === file)),
    );
    if (after !== before) await replaceFile(nodeDisk, cluster.path("conf", file), [Buffer.from(after ?? "")]);
  }
}
