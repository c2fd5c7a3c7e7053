/** Hadoop's spellings of `howdah daemon`. */
import type { Role } from "@howdah/platform";
import { parseOptions, type Tool } from "./tool";

export function foreground(role: Role): Tool {
  return {
    forms: [["", "Run it in the foreground."]],
    failureExitCode: 1,
    async run(args, assignments) {
      parseOptions(args, {});
      return (await import("../daemon/run-daemon")).runDaemon(role, assignments, { formatIfEmpty: false });
    },
  };
}

const nameNodeDaemon = foreground("namenode");

export const nameNode: Tool = {
  ...nameNodeDaemon,
  forms: [
    ...nameNodeDaemon.forms,
    ["-format [-clusterid ID] [-force] [-nonInteractive]", "Start a new file system. An old one is set aside."],
    ["-importCheckpoint [-force] [-nonInteractive]", "Go back to the SecondaryNameNode's newest checkpoint."],
    [
      "-initializeSharedEdits [-force] [-nonInteractive]",
      "Go on from this NameNode's files in a new journal on the JournalNodes.",
    ],
    ["-bootstrapStandby [-force] [-nonInteractive]", "Fetch the image of another NameNode, which must be running."],
  ],
  run: async (args, assignments) =>
    args.length === 0
      ? nameNodeDaemon.run(args, assignments)
      : (await import("./name-storage")).refill(args, assignments),
};

const resourceManagerDaemon = foreground("resourcemanager");

export const resourceManager: Tool = {
  ...resourceManagerDaemon,
  forms: [
    ...resourceManagerDaemon.forms,
    ["-format-state-store", "Forget all applications. What was stored is set aside."],
  ],
  run: async (args, assignments) =>
    args.length === 0
      ? resourceManagerDaemon.run(args, assignments)
      : (await import("./state-store")).formatState(args, assignments),
};
