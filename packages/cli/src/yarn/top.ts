/** `yarn top`. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ApplicationReport, NodeState } from "@howdah/rpc/generated/resourcemanager";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { describeResources, hasEnded } from "@howdah/yarn-client";
import { parseOptions, type Tool } from "../admin/tool";
import { commandSettings } from "../command-settings";
import { splitList } from "../generic-options";
import { formatTable } from "../table";
import { findName, UsageError, usageExitCode } from "../usage";
import { connectToYarn, type Yarn } from "./connection";
import { oneLine } from "./layout";

type Filters = Partial<Record<"-queues" | "-users" | "-types", string>>;

export const top: Tool = {
  forms: [
    [
      "[-queues QUEUE,...] [-users USER,...] [-types TYPE,...] [-delay SECONDS] [-rows N] [-cols N]",
      "Watch the queues and their applications, until Ctrl-C. If the output is not a terminal, print them once.",
    ],
  ],
  failureExitCode: usageExitCode,
  async run(args, assignments) {
    const { values } = parseOptions(args, { valued: ["-queues", "-users", "-types", "-delay", "-rows", "-cols"] });
    const [delay = 3, rows, columns] = (["-delay", "-rows", "-cols"] as const).map((name) => {
      if (values[name] === undefined || /^[1-9]\d{0,5}$/.test(values[name]))
        return values[name] ? Number(values[name]) : undefined;
      throw new UsageError(`${name} must be a whole number from 1`);
    });
    const [yarn, { stdout }] = [connectToYarn((await commandSettings(assignments)).config), process];
    for (; ; await sleep(1000 * delay)) {
      const lines = (await frame(yarn, values))
        .split("\n")
        .slice(0, rows ?? (stdout.rows ? stdout.rows - 1 : undefined));
      const clear = stdout.isTTY ? "\x1b[H\x1b[2J" : "";
      console.log(clear + lines.map((line) => line.slice(0, columns ?? (stdout.columns || undefined))).join("\n"));
      if (!stdout.isTTY) return 0;
    }
  },
};

async function frame(yarn: Yarn, filters: Filters): Promise<string> {
  const [{ nodes }, { queues }, { applications }] = await Promise.all([
    yarn.describeCluster({}),
    yarn.describeQueues({}),
    yarn.listApplications({}),
  ]);
  const isAmong = (list: string | undefined, ...names: string[]): boolean =>
    !list || splitList(list).some((word) => findName(names, word));
  const isInQueues = (path: string): boolean =>
    isAmong(
      filters["-queues"],
      ...path.split(".").flatMap((name, index, names) => [name, names.slice(0, index + 1).join(".")]),
    );
  const shown = applications.filter(
    ({ queue, user, type }) =>
      isInQueues(queue) && isAmong(filters["-users"], user) && isAmong(filters["-types"], type),
  );
  const amount = ({ memoryMb, vcores }: Resources): string => `${memoryMb}M/${vcores}`;
  const queueRows = queues
    .filter(({ path }) => isInQueues(path))
    .map((queue) => [
      queue.path,
      ...[queue.runningApplications, queue.waitingApplications, queue.containers].map(String),
      ...[queue.used, queue.pending, queue.share, queue.guarantee, queue.ceiling].map(amount),
    ]);
  const live = shown.filter((report) => !hasEnded(report)).sort((a, b) => b.usedMemoryMb - a.usedMemoryMb);
  const [root] = queues;
  return [
    `YARN top - ${new Date().toTimeString().slice(0, 8)}`,
    `NodeManager(s): ${tally(nodes, ({ condition }: NodeState) => condition)}`,
    `Application(s): ${tally(shown, ({ state }) => state)}`,
    root ? `In use: ${describeResources(root.used)}, of ${describeResources(root.ceiling)}\n` : "",
    formatTable([
      ["QUEUE", "RUNNING", "WAITING", "#CONT", "USED", "PENDING", "SHARE", "GUARANTEE", "MAX"],
      ...queueRows,
    ]),
    formatTable([
      ["APPLICATIONID", "USER", "TYPE", "QUEUE", "PRIOR", "#CONT", "VCORES", "MEM", "%PROGR", "TIME", "NAME"],
      ...live.map(rowOf),
    ]).trimEnd(),
    ...live.flatMap(({ applicationId, waitingFor }) =>
      waitingFor ? `${applicationId} waits for ${oneLine(waitingFor)}` : [],
    ),
  ].join("\n");
}

function tally<Item>(items: Item[], kindOf: (item: Item) => string): string {
  const counts = new Map([["total", items.length]]);
  for (const kind of items.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].map(([kind, count]) => `${count} ${kind.toLowerCase()}`).join(", ");
}

function rowOf(report: ApplicationReport): string[] {
  const seconds = Math.max(0, Math.floor((Date.now() - report.startedMs) / 1000));
  const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
  const { applicationId, user, type, queue, priority, containers, usedVcores, usedMemoryMb, progress, name } = report;
  const cells = [
    applicationId,
    user,
    type.toLowerCase(),
    queue,
    priority,
    containers,
    usedVcores,
    `${usedMemoryMb}M`,
    (100 * progress).toFixed(2),
    time,
    name,
  ];
  return cells.map((cell) => oneLine(String(cell)));
}
