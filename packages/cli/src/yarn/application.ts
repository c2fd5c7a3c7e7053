/** `yarn application`. */

import { settings } from "@howdah/config";
import type { ApplicationReport } from "@howdah/rpc/generated/resourcemanager";
import { applicationStates, finalStatusOf, hasEnded } from "@howdah/yarn-client";
import { parseOptions, type Tool } from "../admin/tool";
import { commandSettings } from "../command-settings";
import { splitList } from "../generic-options";
import { warn } from "../output";
import { findName, UsageError, usageExitCode } from "../usage";
import { connectToYarn, type Yarn } from "./connection";
import { formatFields, oneLine, paddedRow } from "./layout";
import { applicationIdIn, parsePriority } from "./operands";

const changes = ["-movetoqueue", "-changeQueue", "-updatePriority"] as const;
const widths = [30, 20, 20, 10, 10, 18, 18, 15, 35];

export const application: Tool = {
  forms: [
    [
      "-list [-appStates STATE,...|ALL] [-appTypes TYPE,...]",
      "List the applications. Without states, those that have not ended.",
    ],
    ["-status ID", "Show one, with what it waits for or why it ended."],
    ["-kill ID...", "Kill them."],
    ["-appId ID -changeQueue QUEUE", "Move it, with its containers. So does -movetoqueue ID -queue QUEUE."],
    ["-appId ID -updatePriority PRIORITY", "Serve it sooner, or later."],
  ],
  failureExitCode: usageExitCode,
  async run(args, assignments) {
    if (args.some((word) => findName(changes, word)))
      return change(connectToYarn((await commandSettings(assignments)).config), args);
    const syntax = {
      flags: ["-list", "-status", "-kill"],
      valued: ["-appStates", "-appTypes"],
      maxOperands: Number.POSITIVE_INFINITY,
    } as const;
    const { flags, values, operands } = parseOptions(args, syntax);
    if (flags.size !== 1) throw new UsageError("Give one of -list, -status, -kill, -changeQueue and -updatePriority");
    const extra = flags.has("-list")
      ? operands[0]
      : (Object.keys(values)[0] ?? (flags.has("-status") ? operands[1] : undefined));
    if (extra) throw new UsageError(`${extra} does not go with ${[...flags].join()}`);
    const yarn = connectToYarn((await commandSettings(assignments)).config);
    if (flags.has("-list")) {
      printList((await yarn.listApplications({})).applications, values["-appStates"], values["-appTypes"]);
      return 0;
    }
    for (const applicationId of (operands.length > 0 ? operands : [undefined]).map(applicationIdIn)) {
      const report = await yarn.watchApplication({ applicationId, knownVersion: 0 });
      if (flags.has("-status")) printStatus(report);
      else if (hasEnded(report)) console.log(`Application ${applicationId} has already finished `);
      else
        await yarn.killApplication({ applicationId }).then(() => console.log(`Killing application ${applicationId}`));
    }
    return 0;
  },
};

async function change(yarn: Yarn, args: string[]): Promise<number> {
  const { values } = parseOptions(args, { valued: [...changes, "-appId", "-queue"] });
  const applicationId = applicationIdIn(values["-movetoqueue"] ?? values["-appId"]);
  const [queue, priorityText] = [values["-changeQueue"] ?? values["-queue"], values["-updatePriority"]];
  if (values["-movetoqueue"] && !queue) throw new UsageError("-movetoqueue needs -queue");
  const priority = priorityText === undefined ? undefined : parsePriority(priorityText);
  if (queue) {
    console.log(`Moving application ${applicationId} to queue ${queue}`);
    await yarn.changeApplication({ applicationId, queue });
    console.log("Successfully completed move.");
  }
  if (priority === undefined) return 0;
  console.log(`Updating priority of an application ${applicationId}`);
  const { priority: given } = await yarn.changeApplication({ applicationId, priority });
  console.log(`Successfully updated the application ${applicationId} with priority '${given}'`);
  if (given !== priority) warn(`${settings.maxPriority.name} allows no higher one.`);
  return 0;
}

const percent = ({ progress }: ApplicationReport): string => `${Number((100 * progress).toFixed(2))}%`;

function printList(reports: ApplicationReport[], stateList = "SUBMITTED,ACCEPTED,RUNNING", typeList = ""): void {
  const wanted = splitList(stateList).flatMap((word) => {
    const state = findName([...applicationStates, "ALL"], word);
    if (!state) throw new UsageError(`${word} is none of ALL, ${applicationStates.join(", ")}`);
    return state === "ALL" ? applicationStates : state;
  });
  const types = splitList(typeList.toUpperCase());
  const shown = reports.filter(
    ({ state, type }) => wanted.includes(state) && (types.length === 0 || types.includes(type.toUpperCase())),
  );
  const filters = `application-types: [${types.join(", ")}], states: [${applicationStates.filter((state) => wanted.includes(state)).join(", ")}] and tags: []`;
  console.log(`Total number of applications (${filters}):${shown.length}`);
  const head = [
    "Application-Id",
    "Application-Name",
    "Application-Type",
    "User",
    "Queue",
    "State",
    "Final-State",
    "Progress",
    "Tracking-URL",
  ];
  const rows = shown.map((each) => [
    each.applicationId,
    each.name,
    each.type,
    each.user,
    each.queue,
    each.state,
    finalStatusOf(each),
    percent(each),
    "N/A",
  ]);
  for (const row of [head, ...rows]) console.log(paddedRow(widths, row));
}

function printStatus(report: ApplicationReport): void {
  const fields = {
    "Application-Id": report.applicationId,
    "Application-Name": oneLine(report.name),
    "Application-Type": oneLine(report.type),
    User: report.user,
    Queue: report.queue,
    "Application Priority": report.priority,
    "Start-Time": report.startedMs,
    "Finish-Time": report.finishedMs,
    Progress: percent(report),
    State: report.state,
    "Final-State": finalStatusOf(report),
    "Tracking-URL": "N/A",
    "RPC Port": report.master?.port || -1,
    "AM Host": report.master?.host ?? "N/A",
    "AM Attempts": report.attempts,
    Diagnostics: report.waitingFor ? `Waiting for ${report.waitingFor}.` : report.diagnostics,
  };
  console.log(formatFields("Application Report : ", fields));
}
