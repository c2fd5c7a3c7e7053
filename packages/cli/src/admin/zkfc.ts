import { type Configuration, nameNodes, ownNameNode, settings } from "@howdah/config";
import { formatZooKeeper } from "@howdah/journal/zookeeper";
import { HowdahError } from "@howdah/platform";
import { nodeClock } from "@howdah/platform/node";
import { commandSettings } from "../command-settings";
import { UsageError } from "../usage";
import { parseOptions, type Tool } from "./tool";

export const zkfc: Tool = {
  forms: [
    [
      "-formatZK [-force] [-nonInteractive]",
      "Make the NameNodes' place in ZooKeeper. It never asks, and clears nothing.",
    ],
  ],
  failureExitCode: 1,
  async run(args, assignments) {
    if (!parseOptions(args, { flags: ["-formatZK", "-force", "-nonInteractive"] }).flags.has("-formatZK"))
      throw new UsageError("There is no failover controller to run: each NameNode is its own");
    const { config } = await commandSettings(assignments);
    const { ha } = ownNameNode(asFirstNameNode(config));
    if (!ha) throw new HowdahError("badSetting", "HA is not enabled for this NameNode.");
    if (config.get(settings.zooKeepers))
      console.log(`Successfully created ${await formatZooKeeper(nodeClock, config, ha)} in ZK.`);
    else
      console.log(
        `There is nothing to format: without ${settings.zooKeepers.name}, the JournalNodes choose the active NameNode.`,
      );
    return 0;
  },
};

/** They all have the same place. */
function asFirstNameNode(config: Configuration): Configuration {
  return config.withValues({ [settings.nameNodeId.name]: nameNodes(config)[0]?.id ?? "" }, "zkfc");
}
