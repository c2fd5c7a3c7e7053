/**
 * start-dfs.sh and its kin. As in Hadoop, the site files name the masters and `workers` the rest, and every host has
 * Node, Howdah and the settings at the same paths. This machine itself needs no ssh.
 */

import { lookup } from "node:dns/promises";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { settingsDirectory } from "@howdah/api/environment";
import {
  type Configuration,
  federation,
  isThisMachine,
  journalNodes,
  parseHostList,
  resourceManagers,
  settings,
} from "@howdah/config";
import { type Address, dialableHost, isLoopback, messageOf, type Role } from "@howdah/platform";
import { commandSettings } from "../command-settings";
import { exampleOf } from "../examples";
import { commandScript } from "../installation";
import { warn } from "../output";
import { runProgram } from "../programs";
import { commandLine, overSsh, splitOptions, sshAdvice, sshFailure } from "../ssh";
import { asksForHelp } from "../usage";
import { controlDaemon, refuseLocalCluster } from "./by-hand";
import { impatient, whyNotWritable } from "./readiness";

type Group = [role: Role, hosts: string[]];

const writableLimitMs = 20_000;

export async function runClusterScript(script: string, args: string[]): Promise<number> {
  const [action, system] = script.split(/[-.]/) as ["start" | "stop", "dfs" | "yarn" | "all" | "balancer"];
  if (args[0] === "--config" && args[1]) process.env.HADOOP_CONF_DIR = args.splice(0, 2)[1];
  if (system === "balancer") {
    if (!args.some((word) => asksForHelp(word))) return controlDaemon(action, system, args);
    console.log(
      `Usage: ${script} [--config DIRECTORY] [OPTIONS]\nIt acts on \`hdfs balancer OPTIONS\` in the background.\n\n${exampleOf(script, action === "start" ? "-threshold 5" : "")}`,
    );
    return 0;
  }
  if (args.length > 0) {
    const wantsHelp = asksForHelp(args[0]);
    const about = "It acts on the masters in the site files, and on the hosts in the file `workers` beside them.";
    (wantsHelp ? console.log : console.error)(
      `Usage: ${script} [--config DIRECTORY]\n${about}\n\n${exampleOf(script, "--config /etc/hadoop")}`,
    );
    return wantsHelp ? 0 : 1;
  }
  await refuseLocalCluster();
  const [{ config }, workers] = [await commandSettings([]), readWorkers()];
  const groups = [
    ...(system === "yarn" ? [] : hdfsGroups(config, workers)),
    ...(system === "dfs" ? [] : yarnGroups(config, workers)),
  ].filter(([, hosts]) => hosts.length > 0);
  if (action === "start") await warnOfHiddenMasters(groups, workers);

  let failures = 0;
  for (const [role, hosts] of action === "start" ? groups : groups.toReversed()) {
    console.log(`${action === "start" ? "Starting" : "Stopping"} ${role}s on [${hosts.join(" ")}]`);
    const outcomes = await Promise.all(hosts.map((host) => control(host, role, action)));
    failures += outcomes.filter((hasSucceeded) => !hasSucceeded).length;
  }
  if (failures > 0) return 1;
  if (action === "start" && system !== "yarn") await awaitWritable(config, workers.length);
  return 0;
}

function hdfsGroups(config: Configuration, workers: string[]): Group[] {
  const masters = federation(config).flatMap(({ masters: ofOne }) => ofOne);
  return [
    ["journalnode", hostsOf(journalNodes(config))],
    ["namenode", hostsOf(masters.map(({ address }) => address))],
    ["datanode", workers],
    ["secondarynamenode", masters.length > 1 ? [] : hostsOf([config.get(settings.secondaryAddress)])],
  ];
}

function yarnGroups(config: Configuration, workers: string[]): Group[] {
  return [
    ["resourcemanager", hostsOf(resourceManagers(config).map(({ address }) => address))],
    ["nodemanager", workers],
  ];
}

function hostsOf(addresses: Address[]): string[] {
  return [...new Set(addresses.map((address) => dialableHost(address) ?? "localhost"))];
}

function readWorkers(): string[] {
  const path = ["workers", "slaves"].map((name) => join(settingsDirectory(), name)).find(existsSync);
  if (!path) return ["localhost"];
  const workers = parseHostList(readFileSync(path), path);
  if (workers.length === 0) warn(`${path} names no host.`);
  // Two names for this machine would start its daemons twice at once.
  return workers.filter((host) => !isThisMachine(host) || host === workers.find(isThisMachine));
}

/** Resolves with whether it has succeeded. */
async function control(host: string, role: Role, action: string): Promise<boolean> {
  const conf = `HADOOP_CONF_DIR=${resolve(settingsDirectory())}`;
  const command = ["env", conf, process.execPath, commandScript, "daemon", role, "--background", action];
  const options = splitOptions(process.env.HADOOP_SSH_OPTS);
  const { code, stdout, stderr } = await runProgram(
    isThisMachine(host) ? command : overSsh(host, options, commandLine(...command)),
  );
  const labelled = (output: string): string => output.replace(/^(howdah: )?(?=.)/gm, `${host}: `);
  process.stdout.write(labelled(stdout));
  process.stderr.write(labelled(stderr));
  if (code === sshFailure) console.error(`${host}: ${sshAdvice}`);
  if (code === 127) console.error(`${host}: Every host needs Node at ${process.execPath}, as this one has it.`);
  return code === 0;
}

/** Debian gives a host's own name a loopback address, which is where a master would then listen. */
async function warnOfHiddenMasters(groups: Group[], workers: string[]): Promise<void> {
  if (workers.every(isThisMachine)) return;
  const masters = groups.flatMap(([role, hosts]) => (role === "namenode" || role === "resourcemanager" ? hosts : []));
  for (const host of new Set(masters)) {
    const { address } = await lookup(host).catch(() => ({ address: "" }));
    if (!isLoopback(address)) continue;
    warn(
      `A master is at ${host}, which here means ${address}. Other hosts cannot reach that: use a name or an address that they can.`,
    );
  }
}

async function awaitWritable(config: Configuration, dataNodes: number): Promise<void> {
  const ask = (): Promise<string | undefined> => whyNotWritable(impatient(config), dataNodes).catch(messageOf);
  const deadlineMs = performance.now() + writableLimitMs;
  for (let reason = await ask(); reason; reason = await ask()) {
    if (performance.now() > deadlineMs) return warn(`The daemons run, but HDFS is not ready. ${reason}`);
    await sleep(100);
  }
}
