/** The same figures under the names of Hadoop's beans, for the monitors that read /jmx. */
import { type Figures, HowdahError, type Role } from "@howdah/platform";
import { type MetricName, metrics } from "@howdah/platform/metrics";

type Bean = { name: string } & Record<string, unknown>;

const services: Record<Role, string> = {
  namenode: "NameNode",
  secondarynamenode: "SecondaryNameNode",
  journalnode: "JournalNode",
  datanode: "DataNode",
  resourcemanager: "ResourceManager",
  nodemanager: "NodeManager",
  historyserver: "JobHistoryServer",
  gateway: "Gateway",
};

/** @param nodeName What follows the name of a DataNode's activity. */
export function beansOf(role: Role, figures: Figures, nodeName: string): Bean[] {
  const byName = new Map<string, Record<string, unknown>>();
  const put = (path: string, value: unknown): void => {
    const [bean = "", ...attribute] = path.split(".");
    byName.set(bean, { ...byName.get(bean), [attribute.join(".")]: value });
  };
  for (const [name, figure] of Object.entries(figures)) {
    const { jmx = [], jmxUnit = 1 } = metrics[name as MetricName];
    for (const path of jmx) put(path, Math.round(Number(figure) / jmxUnit));
  }
  for (const [path, value] of Object.entries(derived(role, figures))) put(path, value);

  const endings: Record<string, string> = { QueueMetrics: ",q0=root", DataNodeActivity: `-${nodeName}` };
  const heap = { used: figures.heap_used_bytes, max: figures.heap_limit_bytes };
  return [
    ...[...byName].map(([bean, attributes]) => ({
      name: `Hadoop:service=${services[role]},name=${bean}${endings[bean] ?? ""}`,
      ...attributes,
    })),
    { name: "java.lang:type=Memory", HeapMemoryUsage: heap },
    { name: "java.lang:type=Runtime", Uptime: Math.round(1000 * Number(figures.uptime_seconds)) },
  ];
}

function derived(role: Role, figures: Figures): Record<string, unknown> {
  const state = figures.active ? "active" : "standby";
  if (role === "resourcemanager") return { "RMInfo.State": state.toUpperCase() };
  if (role !== "namenode") return {};
  const percent = (bytes: unknown): number => (100 * Number(bytes ?? 0)) / Number(figures.namenode_capacity_bytes || 1);
  return {
    "NameNodeStatus.State": state,
    "FSNamesystem.tag.HAState": state,
    "FSNamesystemState.FSState": figures.namenode_safe_mode ? "safeMode" : "Operational",
    "NameNodeInfo.Safemode": figures.namenode_safe_mode ? "Safe mode is ON." : "",
    "NameNodeInfo.LiveNodes": dataNodesOf(figures, 1),
    "NameNodeInfo.DeadNodes": dataNodesOf(figures, 0),
    "NameNodeInfo.PercentUsed": percent(figures.namenode_used_bytes),
    "NameNodeInfo.PercentRemaining": percent(figures.namenode_remaining_bytes),
  };
}

/** Hadoop has them as JSON inside a string. */
function dataNodesOf(figures: Figures, isLive: 0 | 1): string {
  const nodes = Object.entries(figures.namenode_datanode_live ?? {}).filter(([, live]) => live === isLive);
  const describe = (node: string): object => {
    const own = (figure: Figures[MetricName]): number => Math.round((figure as Record<string, number>)[node] ?? 0);
    return {
      lastContact: own(figures.namenode_datanode_silence_seconds),
      capacity: own(figures.namenode_datanode_capacity_bytes),
      usedSpace: own(figures.namenode_datanode_used_bytes),
      remaining: own(figures.namenode_datanode_remaining_bytes),
      numBlocks: own(figures.namenode_datanode_replicas),
    };
  };
  return JSON.stringify(Object.fromEntries(nodes.map(([node]) => [node, describe(node)])));
}

/** As in JMX, keys may come in any order, and a lone `*` allows others. */
export function matching(beans: Bean[], pattern: string): Bean[] {
  const [domain = "", keyList] = pattern.split(/:(.*)/s);
  if (keyList === undefined) throw new HowdahError("invalidArgument", `${pattern} is not a name such as Hadoop:*.`);
  const wanted = keyList.split(",").filter((key) => key !== "*");
  return beans.filter(({ name }) => {
    const [ownDomain = "", ...keys] = name.split(/[:,]/);
    return (
      fits(ownDomain, domain) &&
      (keyList.split(",").includes("*") || keys.length === wanted.length) &&
      wanted.every((key) => keys.some((own) => fits(own, key)))
    );
  });
}

/** Without a regular expression, which a row of stars could keep busy. */
function fits(text: string, pattern: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = first.length;
  for (const part of rest) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return text.startsWith(first) && text.slice(position).endsWith(last);
}
