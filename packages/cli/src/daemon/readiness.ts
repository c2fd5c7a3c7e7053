import { currentUser, nodeHost } from "@howdah/api/environment";
import { type Configuration, settings, workerName } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { HowdahError, unless } from "@howdah/platform";
import { connectToResourceManager } from "@howdah/yarn-client";
import { commandSettings } from "../command-settings";
import type { Role } from "../installation";

/**
 * Why the daemon does not do its job yet, if it does not. For a NameNode, that job is to take a write.
 * A SecondaryNameNode has no port to ask, so it is enough that the NameNode answers.
 */
export async function whyNotReady(role: Role, config: Configuration): Promise<string | undefined> {
  const [host, user, name] = [nodeHost(), currentUser(), workerName(config)];
  const impatient = config.withValues({ [settings.retryTimeoutMs.name]: 0 }, "howdah ready");
  if (role === "historyserver") {
    const { history } = new (await import("../yarn/job-finder")).JobFinder(impatient);
    await history
      .getJob({ jobId: "" })
      .catch(unless("notFound"))
      .finally(() => history.close());
    return undefined;
  }
  if (role !== "resourcemanager" && role !== "nodemanager") {
    const hdfs = new HdfsClient(host, impatient, { user });
    const { safeMode, liveDataNodes } = await hdfs.nameNode.getHealth({}).finally(() => hdfs.close());
    if (role === "secondarynamenode") return undefined;
    if (role === "datanode")
      return liveDataNodes.some(({ nodeName }) => nodeName === name) ? undefined : `DataNode ${name} has not joined.`;
    if (safeMode) return `The NameNode is in safe mode: ${safeMode}`;
    return liveDataNodes.length > 0 ? undefined : "No DataNode has joined.";
  }
  const yarn = connectToResourceManager(host, impatient, { user });
  const { nodes } = await yarn.listNodes({}).finally(() => yarn.close());
  return role === "resourcemanager" || nodes.some((node) => node.name === name)
    ? undefined
    : `NodeManager ${name} has not joined.`;
}

export async function checkReady(role: Role, assignments: string[]): Promise<void> {
  const reason = await whyNotReady(role, (await commandSettings(assignments)).config);
  if (reason) throw new HowdahError("unreachable", reason);
}
