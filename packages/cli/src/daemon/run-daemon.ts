import { settingsDirectory } from "@howdah/api/environment";
import { adviseOn, type Configuration, type HaSettings, parseAssignment, type Site, settings } from "@howdah/config";
import type { Elector } from "@howdah/journal";
import { type Daemon, deferred, explain, HowdahError, type Logger, type Role } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { becomeDaemon } from "@howdah/security/node";
import { clusterOfSettings, type LocalCluster, ownSettingsOf } from "../cluster/local-cluster";
import { adviseOnEnvironment, heapOptions, readEnvironmentFiles } from "../environment-files";
import { trimAfterStart, trimRegularly } from "../trimming";
import { closeDirectories, type DaemonHost, daemonHost } from "./daemon-host";
import { dataNodeIpc, nameNodeIpc } from "./hadoop-fronts";
import { HealthFile } from "./health";
import { DaemonLog } from "./logging";
import { siteOf } from "./site";
import { type WebDaemon, withWebPort } from "./web-port";

/** What a daemon in the background tells the command that started it. */
export type StartReport =
  { stage: "running"; webUrl: string } | { stage: "ready" } | { stage: "failed"; reason: string };

interface DaemonOptions {
  formatIfEmpty: boolean;
  consoleOnly?: boolean;
}

type Starter = (
  host: Host,
  config: Configuration,
  options: DaemonOptions & { site: Site; audit: DaemonLog["audit"]; httpPort: number },
) => Promise<Daemon>;

const starters: Record<Role, Starter> = {
  async namenode(host, config, options) {
    const { startNameNode } = await import("@howdah/namenode");
    const wiring = { ...options, ...(await electing(host, config)), otherProtocols: nameNodeIpc(host, config) };
    return startNameNode(host, config, wiring);
  },
  journalnode: async (host, config) => (await import("@howdah/journal")).startJournalNode(host, config),
  secondarynamenode: async (host, config) => (await import("@howdah/namenode")).startSecondaryNameNode(host, config),
  datanode: async (host, config, { httpPort }) =>
    (await import("@howdah/datanode")).startDataNode(host, config, { httpPort, otherProtocols: dataNodeIpc(host) }),
  async resourcemanager(host, config, { site }) {
    const [{ startResourceManager }, wiring] = [await import("@howdah/resourcemanager"), await electing(host, config)];
    return startResourceManager(host, config, { ...wiring, site });
  },
  nodemanager: async (host, config) => (await import("./node-manager")).startWiredNodeManager(host, config),
  historyserver: async (host, config) => (await import("@howdah/mapreduce/history")).startHistoryServer(host, config),
  gateway: startRelays,
};

async function startRelays(host: Host, config: Configuration): Promise<Daemon> {
  return (await import("@howdah/gateway")).startGateway(host, config, nameNodeIpc(host, config));
}

export async function startWiredGateway(log: Logger, config: Configuration, cluster: LocalCluster): Promise<Daemon> {
  const site = { ...siteOf([]), directory: cluster.path("conf"), reload: () => cluster.configuration() };
  const host = await daemonHost("gateway", config, site, log);
  return withWebPort(host, config, { role: "gateway", cluster }, () => startRelays(host, config));
}

/** Where clients reach the daemons directly, a gateway needs only its web port. */
async function startConsole(host: DaemonHost, config: Configuration): Promise<WebDaemon> {
  const address = config.get(settings.consoleAddress);
  if (!address) throw new HowdahError("badSetting", `--console-only needs ${settings.consoleAddress.name}.`);
  const options = {
    role: "gateway",
    address: { ...address, isVital: true },
    cluster: await clusterOfSettings(),
  } as const;
  return withWebPort(host, config, options, async () => ({
    ready: Promise.resolve(),
    problem: () => undefined,
    async stop() {},
  }));
}

async function electing(host: Host, config: Configuration): Promise<{ electorFor?(ha: HaSettings): Elector }> {
  if (!config.get(settings.zooKeepers)) return {};
  const { ZooKeeperElector } = await import("@howdah/journal/zookeeper");
  return { electorFor: (ha) => new ZooKeeperElector(host, config, ha) };
}

/** Returns warnings about what cannot take effect. */
function adoptEnvironmentFiles(): string[] {
  const variables = readEnvironmentFiles(settingsDirectory());
  Object.assign(process.env, variables);
  const advice = adviseOnEnvironment(settingsDirectory(), variables);
  const given = [...process.execArgv, process.env.NODE_OPTIONS].join(" ");
  for (const option of heapOptions(process.env).filter((wanted) => !given.includes(wanted))) {
    advice.push(`HADOOP_HEAPSIZE comes too late for a daemon in the foreground. Set NODE_OPTIONS=${option} for it.`);
  }
  const isForeground = !process.connected;
  for (const name of ["HADOOP_LOG_DIR", "HADOOP_PID_DIR"].filter((name) => isForeground && variables[name])) {
    advice.push(`${name} has no effect on a daemon in the foreground, which logs to its standard output.`);
  }
  return advice;
}

/** Resolves with the exit code, once the daemon has been told to stop or has halted. */
export async function runDaemon(role: Role, assignments: string[], options: DaemonOptions): Promise<number> {
  if (options.formatIfEmpty && role !== "namenode")
    throw new HowdahError("invalidArgument", "--format-if-empty is only for a NameNode.");
  if (options.consoleOnly && role !== "gateway")
    throw new HowdahError("invalidArgument", "--console-only is only for a gateway.");
  const logger = new DaemonLog();
  // Whoever started it may have just stopped waiting. Without a callback, that failure would end the daemon.
  const report = (message: StartReport): void => void process.send?.(message, () => {});
  const stopRequest = deferred();
  const halt = (error: unknown): never => {
    logger.error(explain(error));
    report({ stage: "failed", reason: explain(error) });
    process.exit(1);
  };
  process.on("uncaughtException", halt).on("SIGTERM", stopRequest.resolve).on("SIGINT", stopRequest.resolve);

  try {
    const health = HealthFile.of(role);
    const typed = assignments.map(parseAssignment);
    for (const advice of adoptEnvironmentFiles()) logger.warn(advice);
    const site = siteOf([...(await ownSettingsOf(role, typed)), ...typed]);
    becomeDaemon(role);
    const config = await site.reload();
    logger.configure(config);
    for (const advice of [...adviseOn(config.properties), ...config.overruled(typed)]) logger.warn(advice);
    const host = Object.assign(await daemonHost(role, config, site, logger), { halt });
    const start = (httpPort: number): Promise<Daemon> =>
      starters[role](host, config, { ...options, site, audit: logger.audit, httpPort });
    const daemon = await (options.consoleOnly
      ? startConsole(host, config)
      : withWebPort(host, config, { role }, start));
    await closeDirectories(host, role, config);
    report({ stage: "running", webUrl: daemon.webUrl });
    void daemon.ready.then(() => report({ stage: "ready" }));
    trimAfterStart(5000);
    // No file operation or task waits for these two, so they can afford the pause.
    if (role === "secondarynamenode" || role === "historyserver") trimRegularly();
    void health?.keep(logger, daemon.findProblem);
    await stopRequest.promise;
    await daemon.stop();
    logger.info("Stopped");
    return 0;
  } catch (error) {
    report({ stage: "failed", reason: explain(error) });
    throw error;
  }
}
