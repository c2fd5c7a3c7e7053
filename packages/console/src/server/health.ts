/** The cluster's health in one sentence: the gravest trouble, and what the cluster does about it. */
import type { ClusterReport } from "@howdah/rpc/generated/namenode-admin";
import type { Summary, WorkerView } from "../views";
import type { MasterView } from "./masters";
import { count, subject } from "./words";

export interface Situation {
  masters: MasterView[];
  workers: WorkerView[];
  report: ClusterReport | undefined;
}

type Verdict = Pick<Summary, "tone" | "sentence">;
type Part = "dataNode" | "nodeManager";

const phrases: Record<string, string> = { "Failed disk": "short of a disk", Decommissioning: "being decommissioned" };

const bad = (sentence: string): Verdict => ({ tone: "bad", sentence });
const warn = (sentence: string): Verdict => ({ tone: "warn", sentence });

export function healthOf(situation: Situation): Verdict {
  const { workers } = situation;
  const verdict =
    outage(situation, "namenode", "NameNode", "files cannot be read or written") ??
    storageTrouble(situation) ??
    outage(situation, "resourcemanager", "ResourceManager", "no new task can start") ??
    noneLeft(workers, "nodeManager", "No NodeManager is up, so no task can run.") ??
    workerTrouble(situation) ??
    spareTrouble(situation) ??
    retirement(situation);
  const serving = workers.filter(({ dataNode, nodeManager }) =>
    [dataNode, nodeManager].some((each) => each?.state.tone === "good"),
  );
  const up = serving.length === 1 ? "1 worker is" : `${count(serving.length, "worker")} are`;
  return verdict ?? { tone: "good", sentence: `All is well: ${up} up, and no block needs repair.` };
}

function outage({ masters }: Situation, role: string, title: string, effect: string): Verdict | undefined {
  const own = masters.filter((master) => master.role === role);
  if (own.length === 0 || own.some(({ isActive }) => isActive)) return undefined;
  if (own.length === 1) return bad(`The ${title} is ${own[0]?.state.label.toLowerCase()}, so ${effect}.`);
  const journalNodes = masters.filter((master) => master.role === "journalnode");
  const voters = journalNodes.filter(({ isUp }) => isUp).length;
  if (2 * voters <= journalNodes.length)
    return bad(`Only ${voters} of ${count(journalNodes.length, "JournalNode")} can be reached, so ${effect}.`);
  if (own.some(({ isUp }) => isUp)) return bad(`No ${title} is active, so ${effect} until a standby takes over.`);
  return bad(`No ${title} can be reached, so ${effect}.`);
}

function storageTrouble({ report, workers }: Situation): Verdict | undefined {
  if (!report) return warn("The NameNode has not told of its DataNodes yet.");
  if (report.safeMode) return warn("The NameNode is in safe mode, so files can be read but not changed.");
  if (workers.every(({ dataNode }) => !dataNode)) return bad("No DataNode has joined, so nothing can be stored.");
  const [missing, dataNodes] = [report.missingBlocks, ailing(workers, "dataNode")];
  const loss = `${count(missing, "block")} ${missing === 1 ? "has" : "have"} no replica left; hdfs fsck / names the files`;
  return (
    noneLeft(workers, "dataNode", "No DataNode is up, so files cannot be read or written.") ??
    (missing > 0 ? bad(dataNodes ? `${dataNodes}, and ${loss}.` : `${loss}.`) : undefined)
  );
}

function noneLeft(workers: WorkerView[], part: Part, sentence: string): Verdict | undefined {
  const labels = workers.flatMap((worker) => worker[part]?.state.label ?? []);
  const serves = (label: string): boolean => ["Live", "Failed disk", "Decommissioning"].includes(label);
  return labels.length > 0 && !labels.some(serves) ? bad(sentence) : undefined;
}

/** Such as "DataNode worker-1 is dead". */
function ailing(workers: WorkerView[], part: Part, tones = ["bad", "warn"]): string | undefined {
  const daemons = workers.flatMap(({ name, [part]: daemon }) =>
    daemon && tones.includes(daemon.state.tone) ? { name, ...daemon } : [],
  );
  const [first] = daemons;
  if (!first) return undefined;
  const { label } = first.state;
  const words = daemons.every(({ state }) => state.label === label)
    ? (phrases[label] ?? label.toLowerCase())
    : "in trouble";
  const names = daemons.map(({ name }, index) => (index === 0 ? `${first.title} ${name}` : name));
  return `${subject(names, first.title)} ${words}`;
}

function retirement({ workers }: Situation): Verdict | undefined {
  const leaving = ailing(workers, "dataNode", ["busy"]) ?? ailing(workers, "nodeManager", ["busy"]);
  return leaving ? { tone: "busy", sentence: `${leaving}, and must not be stopped yet.` } : undefined;
}

function workerTrouble({ workers, report }: Situation): Verdict | undefined {
  const [dataNodes, nodeManagers] = [ailing(workers, "dataNode"), ailing(workers, "nodeManager")];
  const { underReplicatedBlocks: lacking = 0 } = report ?? {};
  const shortfall = `${count(lacking, "block")} ${lacking === 1 ? "has" : "have"} too few replicas`;
  const labels = workers.map(({ dataNode }) => dataNode?.state.label ?? "");
  const outlook = labels.some((label) => ["Down", "Paused", "Silent"].includes(label))
    ? "; unless that changes soon, the blocks there are made again from any other replicas"
    : labels.includes("Dead")
      ? ", but every block has all its replicas again"
      : "";
  if (dataNodes && lacking > 0) return warn(`${dataNodes}, and ${shortfall}; no data is lost.`);
  if (dataNodes) return warn(`${dataNodes}${outlook}.`);
  if (nodeManagers) return warn(`${nodeManagers}, so tasks run on the others.`);
  return lacking > 0 ? warn(`${shortfall}; they are copied wherever a DataNode can take them.`) : undefined;
}

function spareTrouble({ masters }: Situation): Verdict | undefined {
  const down = masters.filter(({ isUp }) => !isUp);
  if (down.length === 0) return undefined;
  const successor = masters.find(
    ({ role, state }) => state.label === "Active" && down.some((each) => each.role === role),
  );
  const comfort = successor ? `${successor.title} serves without it` : "files and jobs are served as usual";
  return warn(
    `${subject(
      down.map(({ title }) => title),
      "daemon",
    )} away, but ${comfort}.`,
  );
}
