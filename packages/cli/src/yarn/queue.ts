/** `yarn queue` and `mapred queue`. */
import type { JobFinder } from "@howdah/mapreduce/finder";
import { HowdahError, javaFloat } from "@howdah/platform";
import type { QueueList, QueueState } from "@howdah/rpc/generated/resourcemanager";
import { describeResources, dominantShare } from "@howdah/yarn-client";
import { parseOptions, soleOperand, toolOf } from "../admin/tool";
import { UsageError } from "../usage";
import { connectToYarn } from "./connection";
import { findJobs } from "./job-finder";
import { formatFields } from "./layout";
import { listJobs } from "./mapred-job";

const lastName = ({ path }: QueueState): string => path.slice(path.lastIndexOf(".") + 1);
const stateOf = ({ isStopped }: QueueState): string => (isStopped ? "STOPPED" : "RUNNING");
const usage = ({ used, guarantee, ceiling }: QueueState): number =>
  dominantShare(used, guarantee.memoryMb > 0 ? guarantee : ceiling);
const percent = (fraction: number): string => `${(100 * fraction).toFixed(2).replace(/^0/, "")}%`;
const isBelow = (above: QueueState) => (queue: QueueState) => queue.path.startsWith(`${above.path}.`);

function find({ queues }: QueueList, name: string): QueueState {
  const isMeant = ({ path }: QueueState): boolean => `.${path.toLowerCase()}`.endsWith(`.${name.trim().toLowerCase()}`);
  const [queue, another] = queues.filter(isMeant);
  if (queue && !another) return queue;
  const paths = (queue ? queues.filter(isMeant) : queues).map(({ path }) => path).join(", ");
  throw new HowdahError(
    "notFound",
    queue ? `${name} may be any of ${paths}.` : `There is no queue "${name}". The cluster has ${paths}.`,
  );
}

/** The Capacity scheduler's weights only restate its capacities. */
function figures(queue: QueueState, { scheduler }: QueueList): Record<string, string | number> {
  return {
    State: stateOf(queue),
    Capacity: percent(queue.capacity),
    "Current Capacity": percent(usage(queue)),
    "Maximum Capacity": percent(queue.maxCapacity),
    Weight: (scheduler === "fair" ? queue.weight : -1).toFixed(2),
    "Maximum Parallel Apps": queue.maxRunningApplications ?? 2 ** 31 - 1,
  };
}

function formatBox(title: string, [head = [], ...rows]: string[][]): string {
  const widths = head.map((_, column) => 2 + Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  const inner = widths.reduce((sum, width) => sum + width + 1, -1);
  const centred = (text: string, width: number): string =>
    text.padStart(Math.floor((width + text.length) / 2)).padEnd(width);
  const line = (row: string[]): string =>
    `|${row.map((cell, column) => centred(cell, widths[column] ?? 0)).join("|")}|`;
  const rule = `+${widths.map((width) => "-".repeat(width)).join("+")}+`;
  return [`+${"-".repeat(inner)}+`, `|${centred(title, inner)}|`, rule, line(head), rule, ...rows.map(line), rule].join(
    "\n",
  );
}

export const yarnQueue = toolOf(
  {
    "-status": {
      operands: "QUEUE",
      about: "Show its limits, and what it holds and wants.",
      async run(yarn, args) {
        const name = soleOperand(args, "-status needs a queue");
        const list = await yarn.describeQueues({});
        const queue = find(list, name);
        const scheduler = list.scheduler.replace(/^./, (letter) => letter.toUpperCase());
        const title = `Queue Information : \nScheduler Name : ${scheduler}Scheduler\nQueue Name : ${lastName(queue)}\nQueue Path : ${queue.path}`;
        const amounts = {
          Guaranteed: queue.guarantee,
          Maximum: queue.ceiling,
          Share: queue.share,
          Used: queue.used,
          Pending: queue.pending,
        };
        console.log(
          formatFields(title, {
            ...figures(queue, list),
            Preemption: queue.isPreemptable ? "enabled" : "disabled",
            Policy: queue.policy,
            Applications: `${queue.runningApplications} running, ${queue.waitingApplications} waiting`,
            ...Object.fromEntries(
              Object.entries(amounts).map(([label, amount]) => [`${label} Resources`, describeResources(amount)]),
            ),
          }),
        );
      },
    },
    "-list": {
      operands: "[all|QUEUE]",
      about: "List all queues, or those below one.",
      async run(yarn, args) {
        const [name = "all"] = parseOptions(args, { maxOperands: 1 }).operands;
        const list = await yarn.describeQueues({});
        const above = find(list, name.toLowerCase() === "all" ? "root" : name);
        const rows = list.queues
          .filter(isBelow(above))
          .map((queue) => [lastName(queue), queue.path, ...Object.values(figures(queue, list)).map(String)]);
        console.log(
          formatBox(`${rows.length} queues were found`, [
            ["Queue Name", "Queue Path", ...Object.keys(figures(above, list))],
            ...rows,
          ]),
        );
      },
    },
  },
  connectToYarn,
);

function formatInfo(queue: QueueState, depth: number): string {
  const [capacity, maximum, current] = [queue.capacity, queue.maxCapacity, usage(queue)].map((fraction) =>
    javaFloat(100 * fraction),
  );
  return [
    "======================",
    `Queue Name : ${lastName(queue)} `,
    `Queue State : ${stateOf(queue).toLowerCase()} `,
    `Scheduling Info : Capacity: ${capacity}, MaximumCapacity: ${maximum}, CurrentCapacity: ${current} `,
  ]
    .map((line) => "    ".repeat(depth) + line)
    .join("\n");
}

function printTree(queues: QueueState[]): void {
  const depthOf = ({ path }: QueueState): number => path.split(".").length;
  for (const queue of queues) console.log(formatInfo(queue, depthOf(queue) - depthOf(queues[0] as QueueState)));
}

export const mapredQueue = toolOf<JobFinder>(
  {
    "-list": {
      operands: "",
      about: "List the queues.",
      async run({ yarn }, args) {
        parseOptions(args, {});
        printTree((await yarn.describeQueues({})).queues.slice(1));
      },
    },
    "-info": {
      operands: "QUEUE [-showJobs]",
      about: "Show one, and perhaps its jobs.",
      async run(finder, args) {
        const { flags, operands } = parseOptions(args, { flags: ["-showJobs"], maxOperands: 1 });
        if (!operands[0]) throw new UsageError("-info needs a queue");
        const list = await finder.yarn.describeQueues({});
        const queue = find(list, operands[0]);
        printTree([queue, ...list.queues.filter(isBelow(queue))]);
        if (flags.has("-showJobs")) console.log(await listJobs(finder, { queue: queue.path }));
      },
    },
    "-showacls": {
      operands: "",
      about: "Show what you may do in each.",
      async run({ yarn, user }, args) {
        parseOptions(args, {});
        const rows = (await yarn.describeQueues({})).queues.map(({ path, mayAdminister, maySubmit }) => {
          const operations = [mayAdminister && "ADMINISTER_QUEUE", maySubmit && "SUBMIT_APPLICATIONS"];
          return `${path}  ${operations.filter(Boolean).join()}`;
        });
        console.log(`Queue acls for user :  ${user}\n\nQueue  Operations\n=====================\n${rows.join("\n")}`);
      },
    },
  },
  (config) => findJobs(config),
);
