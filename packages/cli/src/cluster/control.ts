import { existsSync } from "node:fs";
import { settings } from "@howdah/config";
import { HowdahError, type Role } from "@howdah/platform";
import { dataDirectoriesOf, directoryOption, LocalCluster, type LocalDaemon } from "./local-cluster";
import { checkPortsAreFree } from "./ports";
import { launchAll, processOf, signal, terminate } from "./processes";

/** A worker's start ends when it has joined. */
const masterOf: Partial<Record<Role, Role>> = { datanode: "namenode", nodemanager: "resourcemanager" };

export async function signalDaemon(directory: string | undefined, name: string, which: NodeJS.Signals): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const daemon = cluster.daemon(name);
  if (!signal(cluster, daemon, which)) throw notRunning(cluster, daemon);
}

export async function killDaemon(directory: string | undefined, name: string): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const daemon = cluster.daemon(name);
  if (!processOf(cluster, daemon).running) throw notRunning(cluster, daemon);
  await terminate(cluster, [daemon], 0);
}

export async function restartDaemon(directory: string | undefined, name: string): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const daemon = cluster.daemon(name);
  const masters = cluster.daemons.filter(({ role }) => role === masterOf[daemon.role]);
  if (masters[0] && !masters.some((master) => processOf(cluster, master).running))
    throw notRunning(cluster, masters[0]);
  const config = await cluster.configuration();
  if (daemon.role === "gateway" && !config.get(settings.consoleAddress))
    throw new HowdahError(
      "badSetting",
      `It has no address yet. Run: howdah cluster start${directoryOption(cluster.directory)}`,
    );
  // A worker may wait long for a master, whose own restart must not wait for that.
  const { starting } = await cluster.exclusively(async () => {
    // One that is asked to stop takes its containers with it.
    const keepsContainers = daemon.role === "nodemanager" && config.get(settings.recoversContainers);
    await terminate(cluster, [daemon], keepsContainers ? 0 : undefined);
    await checkPortsAreFree(config, [daemon]);
    return { starting: Promise.allSettled([launchAll(cluster, [daemon])]) };
  });
  const [outcome] = await starting;
  if (outcome.status === "rejected") throw outcome.reason;
}

export async function stopCluster(directory: string | undefined): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  await cluster.exclusively(() => terminate(cluster, cluster.daemons));
  console.log(`The cluster has stopped. Its data stays in ${cluster.directory}.`);
}

export async function destroyCluster(directory: string | undefined): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  await cluster.exclusively(() => terminate(cluster, cluster.daemons));
  // A cluster whose settings are broken can be destroyed too.
  const config = await cluster.configuration().catch(() => undefined);
  await cluster.remove();
  console.log(`The cluster in ${cluster.directory} is gone.`);
  const left = cluster.daemons
    .flatMap((daemon) => (config ? dataDirectoriesOf(daemon, config) : []))
    .filter(existsSync);
  if (left.length > 0) console.log(`What its settings placed elsewhere is still there: ${left.join(", ")}`);
}

function notRunning({ directory }: LocalCluster, { name }: LocalDaemon): HowdahError {
  return new HowdahError(
    "notFound",
    `${name} is not running. To start it: howdah cluster restart ${name}${directoryOption(directory)}`,
  );
}
