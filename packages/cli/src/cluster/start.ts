import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { adviseOn, type Configuration, defaultFileSystem, isSecure, settings } from "@howdah/config";
import { HowdahError, isError } from "@howdah/platform";
import { writeCommands } from "../command-files";
import { impatient, whyNotWritable } from "../daemon/readiness";
import { adviseOnEnvironment } from "../environment-files";
import { activeIds, mastersOf, withMaster } from "../masters";
import { tellWait, warn } from "../output";
import { checkWorkable, saveSettings } from "./cluster-settings";
import { clusterDirectory, clusterEntries, directoryOption, LocalCluster, type LocalDaemon } from "./local-cluster";
import { checkPortsAreFree } from "./ports";
import { launchAll, processOf, terminate } from "./processes";
import { chooseSettings, chooseShape, type StartOptions } from "./start-options";

const noticeableWaitMs = 2000;
const safeModeLimitMs = 60_000;

export async function startCluster(options: StartOptions): Promise<void> {
  const directory = clusterDirectory(options.dir);
  const existing = await LocalCluster.find(directory);
  const cluster = new LocalCluster(directory, chooseShape(existing?.shape, options));
  const taken = existing ? undefined : clusterEntries.find((entry) => existsSync(cluster.path(entry)));
  if (taken)
    throw new HowdahError(
      "alreadyExists",
      `${cluster.path(taken)} exists and is not a cluster's. Choose another --dir.`,
    );

  const isDown = (daemon: LocalDaemon): boolean => !processOf(cluster, daemon).running;
  const { stored, config: chosen } = await chooseSettings(cluster, existing, options, {
    isStopped: [...cluster.daemons, ...(existing?.daemons ?? [])].every(isDown),
  });
  for (const advice of adviseOn(chosen.properties)) warn(advice);
  for (const advice of adviseOnEnvironment(cluster.path("conf"), cluster.variables)) warn(advice);
  checkWorkable(cluster, chosen);
  await checkPortsAreFree(chosen, cluster.daemons.filter(isDown));

  const dropped = existing?.daemons.filter(({ name }) => !cluster.daemons.some((kept) => kept.name === name)) ?? [];
  await terminate(cluster, dropped);
  await cluster.save();
  const config = await cluster.exclusively(async () => {
    const complete = isSecure(chosen) ? await (await import("./securing")).secure(cluster, chosen) : chosen;
    await saveSettings(cluster, complete.properties);
    const saved = await cluster.configuration();
    const { masters, workers } = inStages(cluster.daemons.filter(isDown), saved);
    try {
      await launchAll(cluster, masters);
      if (cluster.shape.ha) await activateIfManual(saved);
      await launchAll(cluster, workers);
      return saved;
    } catch (error) {
      await terminate(cluster, masters, 0);
      // A setting that stopped the start must not stop the next one too. A NameNode cannot undo its move to HA.
      if (!existing) await cluster.remove();
      else if (cluster.shape.ha === existing.shape.ha) await saveSettings(cluster, stored.properties);
      throw error;
    }
  });
  // A shell may have them on its PATH from before a `destroy`.
  writeCommands(cluster.path("bin"));
  await awaitWritable(cluster, config);

  const { uri } = defaultFileSystem(config);
  console.log(
    `The cluster is up at ${uri}, with ${cluster.shape.workers} worker${cluster.shape.workers === 1 ? "" : "s"}.`,
  );
  console.log(`Its console: ${isSecure(config) ? "https" : "http"}://${config.text(settings.consoleAddress.name)}`);
  console.log(`For Hadoop's commands: eval "$(howdah env${directoryOption(directory)})"`);
  if (isSecure(config))
    console.log("Then, for the console: howdah security sign-in. To let others in: howdah security add-users");
}

/** A NodeManager's start ends when it has joined, which takes an active ResourceManager. */
function inStages(daemons: LocalDaemon[], config: Configuration): { masters: LocalDaemon[]; workers: LocalDaemon[] } {
  const workers = daemons.filter(
    ({ role }) => role === "nodemanager" && !config.get(settings.failsOverResourceManagers),
  );
  return { masters: daemons.filter((daemon) => !workers.includes(daemon)), workers };
}

async function activateIfManual(config: Configuration): Promise<void> {
  const switches = [
    ["NameNode", settings.failsOverNameNodes],
    ["ResourceManager", settings.failsOverResourceManagers],
  ] as const;
  for (const [role, isAutomatic] of switches) {
    const all = mastersOf(role, config);
    if (!all[0] || all[0].config.get(isAutomatic) || (await activeIds(role, all)).length > 0) continue;
    await withMaster(role, all[0], (master) => master.becomeActive({}));
  }
}

async function awaitWritable(cluster: LocalCluster, config: Configuration): Promise<void> {
  const startedMs = performance.now();
  let isTold = false;
  // A DataNode's start may have ended when it joined the standby.
  const joining = cluster.shape.ha ? cluster.shape.workers : 1;
  const ask = (): Promise<string | undefined> =>
    whyNotWritable(impatient(config), joining).catch((error: unknown) => {
      if (!isError(error, "standby")) throw error;
      return error.message;
    });
  for (let reason = await ask(); reason; reason = await ask()) {
    const waitedMs = performance.now() - startedMs;
    // No wait ends the safe mode that follows a return to a checkpoint.
    if (waitedMs > safeModeLimitMs || reason.includes("forceExit"))
      throw new HowdahError("safeMode", `The cluster in ${cluster.directory} runs, but is not writable. ${reason}`);
    if (waitedMs > noticeableWaitMs && !isTold) tellWait(reason);
    isTold = waitedMs > noticeableWaitMs;
    await sleep(50);
  }
}
