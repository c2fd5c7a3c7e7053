/** Applications and their attempts, in the shapes of Hadoop's REST API. */
import { formatAddress } from "@howdah/platform";
import type { ApplicationReport, ClusterState, MasterLaunch } from "@howdah/rpc/generated/resourcemanager";
import { applicationStates, finalStatusOf, hasEnded } from "@howdah/yarn-client";
import { capacityOf, percent } from "./cluster";
import type { Query } from "./requests";

const finalStatuses = ["UNDEFINED", "SUCCEEDED", "FAILED", "KILLED", "ENDED"];

/** The newest first. */
export function selectApplications(reports: ApplicationReport[], query: Query): ApplicationReport[] {
  const [isState, isStatus] = [
    query.anyOf(["states", "state"], applicationStates),
    query.anyOf(["finalStatus"], finalStatuses),
  ];
  const [isType, hasTag] = [query.anyOf(["applicationTypes"]), query.anyOf(["applicationTags"])];
  const [isUser, isName, isQueue] = [query.equalTo("user"), query.equalTo("name"), query.inQueue()];
  const [isStarted, isFinished] = [query.during("startedTime"), query.during("finishedTime")];
  return reports
    .filter((report) => isState(report.state) && isStatus(finalStatusOf(report)))
    .filter(({ type, tags, user, name }) => isType(type) && hasTag(...tags.split(",")) && isUser(user) && isName(name))
    .filter(({ startedMs, finishedMs }) => isStarted(startedMs) && isFinished(finishedMs))
    .filter(({ queue }) => isQueue(queue))
    .sort((a, b) => b.startedMs - a.startedMs)
    .slice(0, query.limit);
}

export function statisticsOf(reports: ApplicationReport[], query: Query): object[] {
  const [chosen, types] = [query.words(["states"], applicationStates), query.words(["applicationTypes"])];
  return [...new Set(chosen.length > 0 ? chosen : applicationStates)].flatMap((state) =>
    [...new Set(types.length > 0 ? types : ["*"])].map((type) => ({
      state,
      type: type.toLowerCase(),
      count: reports.filter((report) => report.state === state && ["*", report.type.toUpperCase()].includes(type))
        .length,
    })),
  );
}

export function describeApplication(report: ApplicationReport, cluster: ClusterState, nowMs: number): object {
  const { applicationId, startedMs, finishedMs, master } = report;
  const whileItRuns = (amount: number): number => (hasEnded(report) ? -1 : amount);
  const share = percent(report.usedMemoryMb, capacityOf(cluster).memoryMb);
  return {
    id: applicationId,
    user: report.user,
    name: report.name,
    queue: report.queue,
    state: report.state,
    finalStatus: finalStatusOf(report),
    progress: 100 * report.progress,
    trackingUI: "UNASSIGNED",
    diagnostics: report.waitingFor || report.diagnostics,
    clusterId: Number(applicationId.split("_")[1]),
    applicationType: report.type,
    applicationTags: report.tags,
    priority: report.priority,
    startedTime: startedMs,
    launchTime: report.launches[0]?.startedMs ?? 0,
    finishedTime: finishedMs,
    elapsedTime: (finishedMs || nowMs) - startedMs,
    amRPCAddress: master ? formatAddress(master) : undefined,
    allocatedMB: whileItRuns(report.usedMemoryMb),
    allocatedVCores: whileItRuns(report.usedVcores),
    runningContainers: whileItRuns(report.containers),
    clusterUsagePercentage: share,
    unmanagedApplication: false,
  };
}

export function describeAttempt(report: ApplicationReport, launch: MasterLaunch): object {
  const stateOfLast = report.state === "ACCEPTED" ? "LAUNCHED" : report.state;
  return {
    id: launch.attempt,
    appAttemptId: `${report.applicationId.replace("application", "appattempt")}_${String(launch.attempt).padStart(6, "0")}`,
    appAttemptState: launch.attempt < report.attempts ? "FAILED" : stateOfLast,
    startTime: launch.startedMs,
    finishedTime: launch.finishedMs,
    containerId: launch.containerId,
    nodeId: formatAddress(launch.node),
    diagnosticsInfo: launch.diagnostics,
  };
}
