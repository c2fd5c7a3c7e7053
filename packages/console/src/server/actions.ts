import { posix } from "node:path";
import { valueTypes } from "@howdah/config";
import { moveToTrash, wayToTrash } from "@howdah/file-systems";
import { HowdahError } from "@howdah/platform";
import { type Actions, daemonActions } from "../views";
import type { Context } from "./context";
import { applicationIdIn } from "./job-topics";

const noLimit = -1;
const outcomes = { kill: "was killed", pause: "is paused", resume: "goes on", restart: "has started" };

function refuse(problem: string): never {
  throw new HowdahError("invalidArgument", problem);
}

export const actions: { [Name in keyof Actions]: (context: Context, request: Actions[Name]) => Promise<string> } = {
  async makeFolder({ hdfs }, { path }) {
    await hdfs.claimDirectory(path);
    return `Made ${hdfs.resolve(path)}.`;
  },

  async rename({ hdfs }, { path, to }) {
    const named = posix.resolve(posix.dirname(hdfs.resolve(path)), to);
    const isInto = to.includes("/") && named !== hdfs.resolve(path) && (await hdfs.status(named))?.isDirectory;
    const target = isInto ? posix.join(named, posix.basename(path)) : named;
    await hdfs.rename(path, target);
    return `It is now ${target}.`;
  },

  async remove({ hdfs, config }, { path, forGood }) {
    const way = await wayToTrash(hdfs, hdfs.resolve(path), config);
    if (way) return `Moved to ${await moveToTrash(way.client, way.path, "hdfs dfs -rm -skipTrash deletes for good")}.`;
    // The visitor has agreed to one or the other.
    if (forGood !== "yes") refuse(`${path} has no trash to go to.`);
    await hdfs.delete(path, { recursive: true });
    return `Deleted ${path}.`;
  },

  async setQuota({ hdfs }, { path, names, space }) {
    const limit = (given: string, type: typeof valueTypes.size): number =>
      given.trim() === "" ? noLimit : (type.parse(given.trim()) ?? refuse(`"${given}" is not ${type.allowed}.`));
    const limits = { names: limit(names, valueTypes.integer(1)), bytes: limit(space, valueTypes.size) };
    await hdfs.nameNode.setQuota({ path: hdfs.resolve(path), ...limits });
    return `The quotas of ${path} are set.`;
  },

  async takeSnapshot({ hdfs }, { path: given, name }) {
    const path = hdfs.resolve(given);
    const allow = (isAllowed: boolean): Promise<unknown> => hdfs.nameNode.allowSnapshots({ path, isAllowed });
    const wasAllowed = (await hdfs.status(path))?.isSnapshottable;
    if (!wasAllowed) await allow(true);
    try {
      return `Took ${(await hdfs.nameNode.createSnapshot({ path, name: name.trim() })).path}.`;
    } catch (error) {
      if (!wasAllowed) await Promise.allSettled([allow(false)]);
      throw error;
    }
  },

  async deleteSnapshot({ hdfs }, { path, name }) {
    await hdfs.nameNode.deleteSnapshot({ path: hdfs.resolve(path), name });
    return `Deleted the snapshot ${name}.`;
  },

  async killJob({ jobs }, { id }) {
    await jobs.yarn.killApplication({ applicationId: applicationIdIn(id) });
    return `Killed ${id}.`;
  },

  async control({ local, isAdministrator }, { name, action }) {
    if (!isAdministrator) throw new HowdahError("accessDenied", "Only an administrator can control daemons.");
    if (!local) refuse("Only the daemons of a local cluster can be controlled from here.");
    if (!daemonActions.includes(action)) refuse(`A daemon can be told to ${daemonActions.join(", ")}.`);
    await local.act(name, action);
    return `${name} ${outcomes[action]}.`;
  },
};
