/**
 * `howdah worker`: a DataNode and a NodeManager, as one container runs them. All workers share one volume, and each
 * takes a numbered directory that no other holds, so containers that are all alike still keep their data.
 */
import { spawn } from "node:child_process";
import { Resolver } from "node:dns/promises";
import { once } from "node:events";
import { hostname, networkInterfaces } from "node:os";
import { resolve } from "node:path";
import { settings } from "@howdah/config";
import { settingOptions } from "../generic-options";
import { commandScript } from "../installation";
import { HealthFile } from "./health";
import { takeDirectory } from "./worker-directory";

const roles = ["datanode", "nodemanager"];

/** Resolves with the exit code, once both daemons have ended. When one ends, the other is stopped. */
export async function runWorker(root: string, racks: number, assignments: string[]): Promise<number> {
  // Neither must count as ready by the other's file alone.
  for (const role of roles) HealthFile.of(role);
  const { number, directory, release } = await takeDirectory(resolve(root));
  const own = {
    [settings.tmpDirectory.name]: directory,
    [settings.workerName.name]: await containerName(),
    ...(racks > 1 && { [settings.workerRack.name]: `/rack-${((number - 1) % racks) + 1}` }),
  };
  const options = settingOptions([...Object.entries(own).map((entry) => entry.join("=")), ...assignments]);
  const daemons = roles.map((role) =>
    spawn(process.execPath, [commandScript, "daemon", role, ...options], { stdio: "inherit" }),
  );
  const stop = (): void => {
    for (const daemon of daemons) daemon.kill("SIGTERM");
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
  const exits = await Promise.all(daemons.map((daemon) => once(daemon, "exit").finally(stop)));
  await release();
  return exits.every(([code, signal]) => code === 0 || signal === "SIGTERM") ? 0 : 1;
}

/** So that fsck and the events call a worker what `docker kill` does. The host name is the container's id. */
async function containerName(): Promise<string> {
  const own = Object.values(networkInterfaces())
    .flat()
    .find((address) => address?.family === "IPv4" && !address.internal);
  if (!own) return hostname();
  const reversed = `${own.address.split(".").reverse().join(".")}.in-addr.arpa`;
  const [name] = await new Resolver({ timeout: 1000, tries: 1 }).resolvePtr(reversed).catch(() => []);
  return name?.split(".")[0] ?? hostname();
}
