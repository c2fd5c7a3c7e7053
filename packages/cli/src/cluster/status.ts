import {
  type Configuration,
  defaultFileSystem,
  type MasterSettings,
  nameNodes,
  resourceManagers,
  type Setting,
  settings,
  webUrl,
} from "@howdah/config";
import { type Address, explain } from "@howdah/platform";
import { activeIds, mastersOf } from "../masters";
import { formatTable } from "../table";
import { type ClusterEvent, hdfsEvents, jobEvents } from "./events";
import { dataDirectoriesOf, LocalCluster, type LocalDaemon } from "./local-cluster";
import { processOf, processStateOf, webUrlOf } from "./processes";

// Of HDFS, and as many of jobs.
const shownEvents = 10;

const byTime = (a: ClusterEvent, b: ClusterEvent): number => a.timeMs - b.timeMs;

export async function printStatus(directory: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const config = await cluster.configuration();
  const hdfsUri = defaultFileSystem(config).uri;
  const active = await activeMasterIds(cluster, config);
  const haStateOf = ({ role, id }: LocalDaemon): string | undefined => {
    if (role !== "namenode" && role !== "resourcemanager") return undefined;
    return id === undefined || active.includes(id) ? "active" : "standby";
  };
  const daemons = cluster.daemons.map((daemon) => ({
    name: daemon.name,
    role: daemon.role,
    ...processOf(cluster, daemon),
    haState: haStateOf(daemon),
    dataDirs: dataDirectoriesOf(daemon, config),
    webUrl: webUrlOf(cluster, daemon),
  }));
  const urlOf = (
    masters: Pick<MasterSettings, "id" | "config">[],
    web: Setting<Address | null>,
  ): string | undefined => {
    const address = (masters.find(({ id }) => active.includes(id)) ?? masters[0])?.config.get(web);
    return address ? webUrl(config, address) : undefined;
  };
  const urls = {
    webHdfsUrl: urlOf(nameNodes(config), settings.nameNodeWebAddress),
    yarnUrl: urlOf(resourceManagers(config), settings.resourceManagerWebAddress),
    historyUrl: urlOf([{ id: "", config }], settings.historyWebAddress),
    consoleUrl: urlOf([{ id: "", config }], settings.consoleAddress),
  };
  if (json) return console.log(JSON.stringify({ hdfsUri, ...urls, daemons }, null, 2));

  const rows = daemons.map(({ name, pid, running, haState }, index) => {
    const daemon = cluster.daemons[index] as LocalDaemon;
    const [{ id }, state] = [daemon, processStateOf(cluster, daemon)];
    return [name, state, running ? String(pid) : "-", ...(id && state === "running" ? [`${haState} (${id})`] : [])];
  });
  const head = ["NAME", "STATE", "PID", ...(cluster.shape.ha ? ["HA"] : [])];
  process.stdout.write(`${hdfsUri}\n${urls.consoleUrl ? `${urls.consoleUrl}\n` : ""}${formatTable([head, ...rows])}`);
  const isUp = (master: string): boolean =>
    rows.some(([name, state]) => name?.startsWith(master) && state === "running");
  const asking = [
    ...(isUp("namenode") ? [eventsOfHdfs(config)] : []),
    ...(isUp("resourcemanager") ? [jobEvents(config)] : []),
  ];
  const events: ClusterEvent[] = [];
  for (const answer of await Promise.allSettled(asking)) {
    if (answer.status === "fulfilled") events.push(...answer.value.sort(byTime).slice(-shownEvents));
    else console.log(`\nSome events are left out: ${explain(answer.reason)}`);
  }
  const lines = events
    .sort(byTime)
    .map(({ timeMs, text }) => [new Date(timeMs).toLocaleString("sv"), text.split("\n")[0] ?? ""]);
  if (asking.length > 0) process.stdout.write(`\n${formatTable([["TIME", "EVENT"], ...lines])}`);
}

export async function activeMasterIds(cluster: LocalCluster, config: Configuration): Promise<string[]> {
  const awake = cluster.daemons.flatMap((daemon) =>
    processStateOf(cluster, daemon) === "running" ? (daemon.id ?? []) : [],
  );
  const asking = (["NameNode", "ResourceManager"] as const).map((role) =>
    activeIds(
      role,
      mastersOf(role, config).filter(({ id }) => awake.includes(id)),
    ),
  );
  return (await Promise.all(asking)).flat();
}

async function eventsOfHdfs(config: Configuration): Promise<ClusterEvent[]> {
  const { safeMode, events } = await hdfsEvents(config);
  if (safeMode) console.log(`\nThe NameNode is in safe mode: ${safeMode}`);
  return events;
}
