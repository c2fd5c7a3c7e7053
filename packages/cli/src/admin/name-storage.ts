/** The forms of `hdfs namenode` that fill its directories, or the JournalNodes. */

import { nodeHost } from "@howdah/api/environment";
import { type Configuration, type HaSettings, ownNameNode, settings } from "@howdah/config";
import { surveyJournal } from "@howdah/journal";
import {
  bootstrapStandby,
  formatNameStorage,
  formatSharedStorage,
  holdsFileSystem,
  importCheckpoint,
  initializeSharedEdits,
} from "@howdah/namenode";
import { HowdahError, type Role } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import type { CopyState } from "@howdah/rpc/generated/journalnode";
import { becomeDaemon } from "@howdah/security/node";
import { ownSettingsOf } from "../cluster/local-cluster";
import { commandSettings } from "../command-settings";
import { confirm } from "../confirm";
import { warn } from "../output";
import { UsageError } from "../usage";
import { parseOptions } from "./tool";

const actions = ["-format", "-importCheckpoint", "-initializeSharedEdits", "-bootstrapStandby"] as const;

export async function refill(args: string[], assignments: string[]): Promise<number> {
  const { flags, values } = parseOptions(args, {
    flags: [...actions, "-force", "-nonInteractive"],
    valued: ["-clusterid"],
  });
  const [action, another] = actions.filter((known) => flags.has(known));
  const clusterId = values["-clusterid"];
  if (!action || another) throw new UsageError(`Give one of ${actions.join(", ")}`);
  if (clusterId && action !== "-format")
    throw new UsageError("A file system has its own cluster id, so -clusterid is for -format");

  const { config, ha } = ownNameNode(await storageSettings(assignments));
  becomeDaemon("namenode");
  const host = nodeHost(config, { info: () => {}, warn, error: warn });
  const consent = new Consent(host, flags);
  const occupied = (await holdsFileSystem(host, config)).join(", ");
  if (occupied && action !== "-initializeSharedEdits")
    await consent.require(`${action === "-format" ? "Re-format" : "Replace"} the file system in`, occupied);

  const { identity, imageTxId } = await {
    "-format": async () =>
      ha
        ? formatSharedStorage(host, config, await consent.toReplaceJournal(ha), clusterId)
        : formatNameStorage(host, config, clusterId),
    "-importCheckpoint": () => importCheckpoint(host, config),
    "-initializeSharedEdits": async () =>
      initializeSharedEdits(host, config, await consent.toReplaceJournal(needed(ha))),
    "-bootstrapStandby": () => bootstrapStandby(host, config, needed(ha)),
  }[action]();
  const outcome = {
    "-format": "successfully formatted",
    "-importCheckpoint": `filled from the checkpoint at transaction ${imageTxId}`,
    "-initializeSharedEdits": `tied to the JournalNodes from transaction ${imageTxId + 1}`,
    "-bootstrapStandby": `filled from another NameNode's image at transaction ${imageTxId}`,
  }[action];
  for (const path of config.get(settings.nameDirectories))
    console.log(`Storage directory ${path} has been ${outcome}, for cluster ${identity.clusterId}.`);
  if (ha && action !== "-bootstrapStandby") {
    const next = action === "-importCheckpoint" ? "hdfs namenode -initializeSharedEdits" : "start this NameNode";
    console.log(
      `Next: ${next}, and then on each of the others: hdfs namenode -bootstrapStandby${flags.has("-force") ? " -force" : ""}`,
    );
  }
  if (action === "-format" && config.get(settings.nameDirectories).every((path) => path.startsWith("/tmp/"))) {
    const { name } = config.isSet(settings.nameDirectories.name) ? settings.nameDirectories : settings.tmpDirectory;
    warn(`Many systems empty /tmp as they boot. For data that must last, set ${name} to another place.`);
  }
  return 0;
}

function needed(ha: HaSettings | undefined): HaSettings {
  if (ha) return ha;
  const { nameNodeIds, sharedEdits } = settings;
  throw new HowdahError(
    "badSetting",
    `HA is not enabled. It takes ${nameNodeIds.name}.NAMESERVICE and ${sharedEdits.name}.`,
  );
}

class Consent {
  constructor(
    private readonly host: Host,
    private readonly flags: Set<string>,
  ) {}

  async require(deed: string, place: string): Promise<void> {
    if (this.flags.has("-force") || (!this.flags.has("-nonInteractive") && (await confirm(`${deed} ${place}?`))))
      return;
    throw new HowdahError("alreadyExists", `${place} is not empty, and is left as it is. -force replaces it.`);
  }

  async toReplaceJournal(ha: HaSettings): Promise<{ ha: HaSettings; states: CopyState[] }> {
    const states = await surveyJournal(this.host, ha);
    if (!states.some(({ owner }) => owner)) return { ha, states };
    await this.require("Set aside all edits in", `the journal ${ha.journal.name}`);
    // A master may have taken the journal while the question stood.
    return { ha, states: await surveyJournal(this.host, ha) };
  }
}

/** The NameNode's settings, with the directories that the SecondaryNameNode would use. */
async function storageSettings(assignments: string[]): Promise<Configuration> {
  const { config, typed } = await commandSettings(assignments);
  const settingsOf = async (role: Role): Promise<Configuration> =>
    config.with([...(await ownSettingsOf(role, typed)), ...typed]);
  const { name } = settings.checkpointDirectories;
  const checkpoints = (await settingsOf("secondarynamenode")).text(name) ?? "";
  return (await settingsOf("namenode")).withValues({ [name]: checkpoints }, "the SecondaryNameNode's settings");
}
