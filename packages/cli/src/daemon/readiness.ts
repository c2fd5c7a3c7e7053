import { currentUser, nodeHost } from "@howdah/api/environment";
import {
  type Configuration,
  type MasterSettings,
  ownNameNode,
  ownResourceManager,
  rpcOptions,
  settings,
  workerName,
} from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { dialableHost, formatAddress, HowdahError, type Role, unless } from "@howdah/platform";
import { connect } from "@howdah/rpc";
import { JournalNode } from "@howdah/rpc/generated/journalnode";
import { connectToResourceManager } from "@howdah/yarn-client";
import { commandSettings } from "../command-settings";
import { masterStateOf, mastersOf } from "../masters";

/** Why the daemon does not do its job yet, if it does not. It rejects if there is nobody to ask. */
type Check = (config: Configuration) => Promise<string | undefined>;

const checks: Record<Role, Check> = {
  namenode: async (config) => (await whyUnfit("NameNode", config)) ?? whyNotWritable(config),
  // It has no port to ask, so it is enough that the NameNode answers.
  secondarynamenode: (config) => healthOf(config).then(() => undefined),
  async journalnode(config) {
    const named = config.get(settings.journalNodeAddress);
    const bound = { ...named, host: config.get(settings.journalNodeBindHost) ?? named.host };
    const peer = { role: "JournalNode", address: { ...bound, host: dialableHost(bound) ?? "127.0.0.1" } };
    const node = connect(nodeHost(config), JournalNode, peer, rpcOptions(config, currentUser(config)));
    await node.describe({ name: "ready", owner: "" }).finally(() => node.close());
    return undefined;
  },
  async datanode(config) {
    const [{ liveDataNodes }, name] = [await healthOf(config), workerName(config)];
    return liveDataNodes.some(({ nodeName }) => nodeName === name) ? undefined : notJoined("DataNode", name);
  },
  resourcemanager: async (config) =>
    (await whyUnfit("ResourceManager", config)) ?? nodesOf(config).then(() => undefined),
  async nodemanager(config) {
    const name = workerName(config);
    return (await nodesOf(config)).includes(name) ? undefined : notJoined("NodeManager", name);
  },
  async historyserver(config) {
    const { history } = (await import("../yarn/job-finder")).findJobs(config);
    await history
      .getJob({ jobId: "" })
      .catch(unless("notFound"))
      .finally(() => history.close());
    return undefined;
  },
  gateway(config) {
    const [host, [port = 0]] = [config.get(settings.gatewayBindHost), config.get(settings.gatewayPorts)];
    const own = formatAddress({ host: dialableHost({ host, port }) ?? "127.0.0.1", port });
    return whyNotWritable(config.withValues({ [settings.defaultFs.name]: `hdfs://${own}` }, "howdah ready"));
  },
};

function notJoined(role: string, name: string): string {
  return `${role} ${name} has not joined. If it goes by another name, set ${settings.workerName.name}.`;
}

export function whyNotReady(role: Role, config: Configuration): Promise<string | undefined> {
  return checks[role](impatient(config));
}

export async function checkReady(role: Role, assignments: string[]): Promise<void> {
  const reason = await whyNotReady(role, (await commandSettings(assignments)).config);
  if (reason) throw new HowdahError("unreachable", reason);
}

export async function whyNotWritable(config: Configuration, dataNodes = 1): Promise<string | undefined> {
  const { safeMode, liveDataNodes } = await healthOf(config);
  if (safeMode) return `The NameNode is in safe mode: ${safeMode}`;
  if (liveDataNodes.length >= dataNodes) return undefined;
  return liveDataNodes.length === 0 ? "No DataNode has joined." : "Some DataNodes have not joined.";
}

export function impatient(config: Configuration): Configuration {
  return config.withValues({ [settings.retryTimeoutMs.name]: 0 }, "howdah ready");
}

/** Of a master that has a standby, and so may well not be the one that serves. */
async function whyUnfit(role: "NameNode" | "ResourceManager", config: Configuration): Promise<string | undefined> {
  if (mastersOf(role, config).length === 1) return undefined;
  const findOwn = async (): Promise<MasterSettings> => (role === "NameNode" ? ownNameNode : ownResourceManager)(config);
  // Where both are on this machine and neither is named, it is enough that one serves.
  const isNamed = config.get(role === "NameNode" ? settings.nameNodeId : settings.resourceManagerId);
  const own = await (isNamed ? findOwn() : findOwn().catch(unless("badSetting")));
  if (!own) return undefined;
  const { problem } = await masterStateOf(role, own);
  return problem && `${role} ${own.id} cannot serve: ${problem}.`;
}

function healthOf(config: Configuration): ReturnType<HdfsClient["nameNode"]["getHealth"]> {
  const hdfs = new HdfsClient(nodeHost(config), config, { user: currentUser(config) });
  return hdfs.nameNode.getHealth({}).finally(() => hdfs.close());
}

async function nodesOf(config: Configuration): Promise<string[]> {
  const yarn = connectToResourceManager(nodeHost(config), config, { user: currentUser(config) });
  return (await yarn.listNodes({}).finally(() => yarn.close())).nodes.map(({ name }) => name);
}
