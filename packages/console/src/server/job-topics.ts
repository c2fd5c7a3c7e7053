import { applicationIdOf, jobIdOf } from "@howdah/mapreduce/client";
import { formatAddress, HowdahError, messageOf, unless, wholeOf } from "@howdah/platform";
import type { JobRecord, Outcome } from "@howdah/rpc/generated/mapreduce";
import type { ApplicationReport } from "@howdah/rpc/generated/resourcemanager";
import { type ContainerLog, hasEnded, logsOf } from "@howdah/yarn-client";
import type { Badge, JobRow, JobView, LogsView, Topics } from "../views";
import type { Context } from "./context";

const shownJobs = 200;
const tailBytes = 64 * 1024;

const outcomes: Record<Outcome, Badge> = {
  UNDECIDED: { label: "Running", tone: "busy" },
  SUCCESS: { label: "Succeeded", tone: "good" },
  FAILURE: { label: "Failed", tone: "bad" },
  KILL: { label: "Killed", tone: "quiet" },
};

function rowOfReport(report: ApplicationReport, nowMs: number): JobRow {
  const { applicationId: id, name, type, user, queue, progress, startedMs, finishedMs, waitingFor } = report;
  const outcome = report.hasSucceeded
    ? "SUCCESS"
    : report.state === "KILLED"
      ? "KILL"
      : hasEnded(report)
        ? "FAILURE"
        : "UNDECIDED";
  const state: Badge = report.state === "ACCEPTED" ? { label: "Waiting", tone: "warn" } : outcomes[outcome];
  const elapsedMs = (finishedMs || nowMs) - startedMs;
  return { id, name, type, user, queue, state, hasEnded: hasEnded(report), progress, startedMs, elapsedMs, waitingFor };
}

function rowOfRecord({ id, name, user, queue = "", outcome, submittedMs, finishedMs }: JobRecord): JobRow {
  const times = { startedMs: submittedMs, elapsedMs: Math.max(0, finishedMs - submittedMs) };
  const ended = { state: outcomes[outcome], hasEnded: true, progress: 1, waitingFor: "" };
  return { id: applicationIdOf(id), name, type: "MAPREDUCE", user, queue, ...ended, ...times };
}

export async function jobs(
  context: Context,
  { search, queue }: Parameters<Topics["jobs"]>[0],
): Promise<ReturnType<Topics["jobs"]>> {
  const { yarn, yarnProblem, masters } = await context.watcher.look();
  const gaps = yarnProblem ? [`This is what the ResourceManager last told. ${yarnProblem}`] : [];
  const hasHistory = masters.some(({ role, isUp }) => role === "historyserver" && isUp);
  if (!hasHistory) gaps.push("Older jobs are left out, since no history server answers.");
  const past = hasHistory
    ? await context.jobs.history
        .listJobs({})
        .catch((error: unknown) => void gaps.push(`Older jobs are left out. ${messageOf(error)}`))
    : undefined;
  const nowMs = context.host.clock.nowMs();
  const rows = [
    ...(past?.jobs ?? []).map(rowOfRecord),
    ...(yarn?.applications ?? []).map((report) => rowOfReport(report, nowMs)),
  ];
  const words = search.toLowerCase().split(/\s+/);
  const found = [...new Map(rows.map((row) => [row.id, row])).values()]
    .filter((row) => `${row.queue}.`.startsWith(queue && `${queue}.`))
    .filter((row) => {
      const text = [row.id, jobIdOf(row.id), row.name, row.user, row.queue, row.state.label].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => Number(a.hasEnded) - Number(b.hasEnded) || b.startedMs - a.startedMs);
  return { jobs: found.slice(0, shownJobs), total: found.length, gaps };
}

export function applicationIdIn(text: string): string {
  if (/^(application|job)_\d+_\d+$/.test(text)) return applicationIdOf(text);
  throw new HowdahError("notFound", `${text} is not the id of a job.`);
}

export async function job({ jobs: finder, watcher, host }: Context, query: { id: string }): Promise<JobView> {
  const [id, nowMs] = [applicationIdIn(query.id), host.clock.nowMs()];
  const report = await finder.report(id).catch(unless("notFound", "unreachable", "standby", "timedOut"));
  let gap: string | undefined;
  const noteGap = (message: string): void => {
    gap = message;
  };
  const found = report && report.type !== "MAPREDUCE" ? undefined : await finder.describe(id, noteGap);
  const nodes = (await watcher.look()).yarn?.nodes ?? [];
  const masters = (report?.launches ?? []).map(({ node: address, ...launch }) => {
    const node = nodes.find(({ info }) => formatAddress(info.address) === formatAddress(address));
    return { ...launch, node: node?.info.name ?? formatAddress(address) };
  });
  const { files: _, ...record } = found ?? ({} as JobRecord);
  const row = report ? rowOfReport(report, nowMs) : rowOfRecord(found as JobRecord);
  const diagnostics = found?.diagnostics || (report?.diagnostics ?? "");
  return { ...row, nowMs, diagnostics, gap, masters, record: found && record };
}

export async function logs(context: Context, query: Parameters<Topics["logs"]>[0]): Promise<LogsView> {
  const { jobs: finder, config, hdfs, watcher } = context;
  const present = (await watcher.look()).yarn?.nodes.filter(
    ({ condition }) => !["LOST", "SHUTDOWN"].includes(condition),
  );
  const view: LogsView = { files: [], gaps: [] };
  const request = {
    applicationId: applicationIdIn(query.id),
    owner: query.user,
    nodes: (present ?? []).map(({ info }) => info),
    warn: (message: string) => void view.gaps.push(message),
  };
  let chosen: ContainerLog | undefined;
  for await (const log of logsOf(finder.yarn.onward(), config, hdfs, request)) {
    const { containerId, name, length, node } = log;
    view.files.push({ containerId, name, length, node });
    // Unless one is named, it is the first that says anything.
    const isWanted = query.name ? name === query.name : !chosen?.length;
    if (containerId !== query.container || !isWanted) continue;
    [chosen, view.shown] = [log, { containerId, name, ...(await tailOf(log)) }];
  }
  return view;
}

async function tailOf(log: ContainerLog): Promise<{ skippedBytes: number; text: string }> {
  const skippedBytes = Math.max(0, log.length - tailBytes);
  return { skippedBytes, text: new TextDecoder().decode(await wholeOf(log.read(skippedBytes))) };
}
