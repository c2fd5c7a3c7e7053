import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { namesWorker, parseHostList, settings } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import { HowdahError, readableBytes } from "@howdah/platform";
import type { BalanceRequest } from "@howdah/rpc/generated/namenode-admin";
import { commandSettings } from "../command-settings";
import { splitList } from "../generic-options";
import { connectToHdfs } from "../hdfs-connection";
import { warn } from "../output";
import { UsageError, usageExitCode } from "../usage";
import { namespacesOf } from "./namespaces";
import { parseOptions, type Tool } from "./tool";

const pollMs = 250;
const hostOptions = ["-include", "-exclude", "-source"] as const;
// Java's -2 and -3.
const exitCodes = { stuck: 254, idle: 253 };

export const balancer: Tool = {
  forms: [
    [
      "[-threshold <percent>] [-include|-exclude|-source <hosts>|-f <file>] [-idleiterations <count>]",
      "Move replicas until each DataNode is within so many points (10) of the cluster's use. It can be stopped at any time.",
    ],
  ],
  failureExitCode: usageExitCode,
  async run(given, assignments) {
    const args = given.flatMap((word, index) =>
      word === "-f" ? [] : given[index - 1] === "-f" ? parseHostList(readFileSync(word), word).join() || "," : word,
    );
    const { values } = parseOptions(args, { valued: ["-threshold", "-policy", "-idleiterations", ...hostOptions] });
    const { "-threshold": percent = "10", "-policy": policy = "datanode", "-idleiterations": idle = "5" } = values;
    const threshold = Number(percent);
    if (!(threshold > 0 && threshold <= 100))
      throw new UsageError(`Expecting a number above 0, and up to 100: ${percent}`);
    if (policy.toLowerCase() !== "datanode") throw new UsageError("The only policy is datanode");
    if (!/^(-1|[1-9]\d*)$/.test(idle))
      throw new UsageError(`-idleiterations must be -1, or a whole number from 1, not ${idle}`);
    const [included = [], excluded = [], sources = []] = hostOptions.map((option) => splitList(values[option] ?? ""));

    const { config, typed } = await commandSettings(assignments);
    if (typed.some(({ name }) => /\.bandwidthPerSec$/i.test(name)))
      warn(`The NameNode's ${settings.balancerBandwidth.name} counts. Use hdfs dfsadmin -setBalancerBandwidth.`);
    const configs = namespacesOf(config);
    await requireKnown(connectToHdfs(config), [...included, ...excluded, ...sources]);
    console.log(
      row(["Time Stamp", "Iteration#", "Bytes Already Moved", "Bytes Left To Move", "Bytes Being Moved", "NameNode"]),
    );
    // The DataNodes are shared, so the next namespace goes on where one has nothing left to move.
    let outcome: keyof typeof exitCodes = "stuck";
    for (const own of configs) {
      const ended = await balance(connectToHdfs(own), { threshold, included, excluded, sources }, Number(idle));
      if (ended !== "balanced") outcome = ended;
      else {
        console.log("The cluster is balanced. Exiting...");
        return 0;
      }
    }
    console.log(
      outcome === "stuck"
        ? "No block can be moved. Exiting..."
        : `No block has been moved for ${idle} iterations. Exiting...`,
    );
    return exitCodes[outcome];
  },
};

async function requireKnown({ admin }: HdfsClient, hosts: string[]): Promise<void> {
  const { nodes } = hosts.length > 0 ? await admin.getReport({}) : { nodes: [] };
  const workers = nodes.map(({ info }) => ({ name: info.nodeName, host: info.host, port: info.transferPort }));
  const stranger = hosts.find((host) => !workers.some((worker) => namesWorker(host, worker)));
  if (stranger === undefined) return;
  const known = workers.map(({ name }) => name).join(", ");
  throw new HowdahError("notFound", `No DataNode is called ${stranger}. There are: ${known}.`);
}

function row([time = "", ...cells]: string[]): string {
  return [
    time.padEnd(20),
    ...cells.map((cell, index) => (index < 4 ? cell.padStart(index === 0 ? 10 : 19) : cell)),
  ].join("  ");
}

async function balance(
  { admin, uri }: HdfsClient,
  request: BalanceRequest,
  maxIdleRounds: number,
): Promise<"balanced" | keyof typeof exitCodes> {
  const first = await admin.balance(request);
  let [last, iteration, idleRounds] = [first, 0, 0];
  for (let state = first; ; state = await admin.balance(request)) {
    if (state.round !== last.round || state.phase !== "MOVING") {
      const sizes = [Math.max(0, state.movedBytes - first.movedBytes), state.bytesLeft, state.bytesPlanned].map(
        readableBytes,
      );
      console.log(row([new Date().toISOString().replace(/\.\d+/, ""), String(iteration), ...sizes, uri]));
      idleRounds = iteration++ > 0 && state.movedBytes === last.movedBytes ? idleRounds + 1 : 0;
      last = state;
    }
    if (state.phase !== "MOVING") return state.phase === "BALANCED" ? "balanced" : "stuck";
    if (idleRounds === maxIdleRounds) return "idle";
    await sleep(pollMs);
  }
}
