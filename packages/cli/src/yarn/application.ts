/** `yarn application`. */
import type { ApplicationReport } from "@howdah/rpc/generated/resourcemanager";
import { hasEnded } from "@howdah/yarn-client";
import { parseOptions, type Tool } from "../admin/tool";
import { commandSettings } from "../command-settings";
import { splitList } from "../generic-options";
import { findName, UsageError } from "../usage";
import { applicationIdIn, connectToYarn, oneLine, paddedRow } from "./connection";

const states = ["NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED", "RUNNING", "FINISHED", "FAILED", "KILLED"];
const widths = [30, 20, 20, 10, 10, 18, 18, 15, 35];

export const application: Tool = {
  forms: [
    [
      "-list [-appStates STATE,...|ALL] [-appTypes TYPE,...]",
      "List the applications. Without states, those that have not ended.",
    ],
    ["-status ID", "Show one, with what it waits for or why it ended."],
    ["-kill ID...", "Kill them."],
  ],
  failureExitCode: 255,
  async run(args, assignments) {
    const syntax = {
      flags: ["-list", "-status", "-kill"],
      valued: ["-appStates", "-appTypes"],
      maxOperands: Number.POSITIVE_INFINITY,
    } as const;
    const { flags, values, operands } = parseOptions(args, syntax);
    if (flags.size !== 1) throw new UsageError("Give one of -list, -status and -kill");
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

function finalState(report: ApplicationReport): string {
  if (!hasEnded(report)) return "UNDEFINED";
  return report.hasSucceeded ? "SUCCEEDED" : report.state === "KILLED" ? "KILLED" : "FAILED";
}

const percent = ({ progress }: ApplicationReport): string => `${Number((100 * progress).toFixed(2))}%`;

function printList(reports: ApplicationReport[], stateList = "SUBMITTED,ACCEPTED,RUNNING", typeList = ""): void {
  const wanted = splitList(stateList).flatMap((word) => {
    const state = findName([...states, "ALL"], word);
    if (!state) throw new UsageError(`${word} is none of ALL, ${states.join(", ")}`);
    return state === "ALL" ? states : state;
  });
  const types = splitList(typeList.toUpperCase());
  const shown = reports.filter(
    ({ state, type }) => wanted.includes(state) && (types.length === 0 || types.includes(type.toUpperCase())),
  );
  const filters = `application-types: [${types.join(", ")}], states: [${states.filter((state) => wanted.includes(state)).join(", ")}] and tags: []`;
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
    "default",
    each.state,
    finalState(each),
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
    Queue: "default",
    "Start-Time": report.startedMs,
    "Finish-Time": report.finishedMs,
    Progress: percent(report),
    State: report.state,
    "Final-State": finalState(report),
    "Tracking-URL": "N/A",
    "RPC Port": report.master?.port ?? -1,
    "AM Host": report.master?.host ?? "N/A",
    "AM Attempts": report.attempts,
    Diagnostics: report.waitingFor ? `Waiting for ${report.waitingFor}.` : report.diagnostics,
  };
  console.log(
    `Application Report : \n${Object.entries(fields)
      .map(([name, value]) => `\t${name} : ${value}`)
      .join("\n")}`,
  );
}
