/** Who may make each call and ask for each page. What is not listed is refused. A handler may ask for more. */
import { type Role, roles } from "@howdah/platform";

export type Rule =
  /** Those whom any of these service ACLs admits. */
  | { for: "users" | "administrators"; acls: string[] }
  | { for: "daemons" | "passes"; roles: string[] }
  /** The request carries its own proof, which its handler checks. */
  | { for: "bearers" };

export const isDaemonRole = (role: string): boolean => roles.some((known) => known === role);

export const isUserName = (name: string): boolean => /^\w[\w.$-]{0,63}$/.test(name);

const aclsOf = (protocols: string[]): string[] => protocols.map((protocol) => `security.${protocol}.protocol.acl`);
const users = (...protocols: string[]): Rule => ({ for: "users", acls: aclsOf(protocols) });
const administrators = (...protocols: string[]): Rule => ({ for: "administrators", acls: aclsOf(protocols) });
const daemons = (...admitted: Role[]): Rule => ({ for: "daemons", roles: admitted });
const passes = (...roles: string[]): Rule => ({ for: "passes", roles });
const bearers: Rule = { for: "bearers" };
const anyUser = users("client", "applicationclient");

type Entries = [rule: Rule, names: string][];

const byService: Record<string, Entries> = {
  // Each of its calls has its own rule.
  Multiplexer: [[bearers, "Exchange"]],
  NameNode: [
    [
      users("client"),
      `GetStatus List ListWithBlocks GetContentSummary GetBlockLocations CheckAccess ReportCorruptReplica GetHealth
       DescribeFileSystem GetAcl GetXattrs ListSnapshottable ListSnapshots CompareSnapshots MakeDirectories
       ClaimDirectory Rename Move Delete SetAttributes ChangeAcl SetXattr Concat CreateSnapshot RenameSnapshot
       DeleteSnapshot Create AddBlock AbandonBlock Complete Append Flush PlanPipeline UpdatePipeline RenewLeases
       RenewHolder ReleaseLeases RecoverLease Truncate`,
    ],
    [administrators("client"), "SetQuota AllowSnapshots"],
  ],
  NameNodeAdmin: [
    [users("client"), "GetReport InspectFile GetSafeMode GetStorage"],
    [
      administrators("client"),
      "SetSafeMode Decommission RefreshNodes Balance SetBalancerBandwidth DescribeWork SaveImage RollEdits ReadImage",
    ],
  ],
  Credentials: [
    [anyUser, "IssueToken RenewToken CancelToken"],
    [administrators("client"), "RevokeUser"],
    [daemons(...roles), "Vouch"],
  ],
  Policy: [
    [administrators("refresh.policy"), "RefreshPolicy"],
    [users("get.user.mappings"), "GetGroups"],
  ],
  DataNodeTracker: [
    [daemons("datanode"), "Identify Register Heartbeat ReportReplicas ReportCopyFailure ReportRecovery"],
  ],
  DataNodeService: [
    [bearers, "DescribeReplica SyncReplica JoinPipeline"],
    [daemons("datanode"), "FreezeReplica SettleReplica"],
  ],
  BlockTransfer: [[bearers, "Transfer"]],
  JournalNode: [
    [administrators("ha.service"), "Describe"],
    [daemons("namenode", "resourcemanager"), "Format Promise Renew Release Append Read Purge Roll"],
  ],
  Master: [
    [anyUser, "GetState AwaitActive"],
    [administrators("ha.service"), "BecomeActive BecomeStandby"],
  ],
  ResourceManager: [
    [
      users("applicationclient"),
      `NewApplication SubmitApplication WatchApplication KillApplication ListApplications ListNodes DescribeCluster
       DescribeQueues ChangeApplication GetPass`,
    ],
    [administrators("resourcemanager-administration"), "RefreshQueues RefreshNodes"],
  ],
  Scheduler: [[bearers, "RegisterMaster Allocate AwaitEvents RejoinMaster PublishStatus FinishApplication"]],
  NodeTracker: [[daemons("nodemanager"), "RegisterNode Heartbeat ReportExit Leave"]],
  ContainerManager: [
    [users("applicationclient"), "ListLogs ReadLog"],
    [bearers, "StartContainer"],
  ],
  TaskCoordinator: [[passes("task"), "NextTask ReportProgress AwaitMapOutputs ReportLostOutputs"]],
  JobControl: [
    [passes("viewer", "modifier"), "DescribeJob"],
    [passes("modifier"), "StopAttempt"],
  ],
  JobHistory: [[users("mrhs.client"), "GetJob ListJobs DescribeServer"]],
  Gateway: [[anyUser, "Describe Relay"]],
};

/** By the start that their routes share. "." stands for that alone. */
const byRoot: Record<string, Entries> = {
  "": [
    [anyUser, "/ /health /metrics /jmx /targets /cluster /sign-out"],
    [administrators("client", "applicationclient"), "/conf /logLevel"],
    [bearers, "/sign-in"],
  ],
  "/console": [[anyUser, "/app.js /app.css /icon.svg /watch /do/:name /file"]],
  "/webhdfs/v1": [[users("client"), ". /*"]],
  "/ws/v1/cluster": [
    [
      users("applicationclient"),
      `. /info /metrics /scheduler /nodes /nodes/:id /appstatistics /apps /apps/new-application /apps/:id
       /apps/:id/appattempts /apps/:id/state /apps/:id/queue /apps/:id/priority`,
    ],
  ],
  "/ws/v1/history": [
    [users("mrhs.client"), ". /info /mapreduce/jobs /mapreduce/jobs/:jobId /mapreduce/jobs/:jobId/counters"],
  ],
};

function spelledOut(
  table: Record<string, Entries>,
  subjectOf: (key: string, name: string) => string,
): [string, Rule][] {
  return Object.entries(table).flatMap(([key, entries]) =>
    entries.flatMap(([rule, names]) => names.split(/\s+/).map((name): [string, Rule] => [subjectOf(key, name), rule])),
  );
}

const rules = new Map([
  ...spelledOut(byService, (service, method) => `/howdah.${service}/${method}`),
  ...spelledOut(byRoot, (root, route) => root + (route === "." ? "" : route)),
]);

export const serviceAcls = new Set([...rules.values()].flatMap((rule) => ("acls" in rule ? rule.acls : [])));

/** @param subject A gRPC path, or an HTTP route. */
export function ruleFor(subject: string): Rule | undefined {
  return rules.get(subject);
}
