/** `yarn resourcemanager -format-state-store`. */

import { nodeHost } from "@howdah/api/environment";
import { resourceManagers, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import { formatStateStore } from "@howdah/resourcemanager";
import { becomeDaemon } from "@howdah/security/node";
import { ownSettingsOf } from "../cluster/local-cluster";
import { commandSettings } from "../command-settings";
import { masterStateOf } from "../masters";
import { parseOptions } from "./tool";

export async function formatState(args: string[], assignments: string[]): Promise<number> {
  parseOptions(args, { flags: ["-format-state-store"] });
  const { config, typed } = await commandSettings(assignments);
  const all = resourceManagers(config);
  // A standby would take the new journal's records for the old one's.
  for (const master of all.length > 1 ? all : []) {
    const [asking] = await Promise.allSettled([masterStateOf("ResourceManager", master)]);
    if (asking.status === "fulfilled")
      throw new HowdahError("inUse", `ResourceManager ${master.id} must be stopped first.`);
  }
  // They all have the same journal.
  const asFirst = { [settings.resourceManagerId.name]: all[0]?.id ?? "" };
  const own = config
    .with([...(await ownSettingsOf("resourcemanager", typed)), ...typed])
    .withValues(asFirst, "the command");
  becomeDaemon("resourcemanager");
  console.log(`The applications in ${await formatStateStore(nodeHost(own), own)} have been set aside.`);
  return 0;
}
