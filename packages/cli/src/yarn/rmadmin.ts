/** `yarn rmadmin`, which is `hadoop mradmin` too. */

import { setTimeout as sleep } from "node:timers/promises";
import type { Configuration } from "@howdah/config";
import { haAdmin } from "../admin/haadmin";
import { parseOptions, type Tool, toolOf } from "../admin/tool";
import { tellWait, warn } from "../output";
import { policyCommands } from "../security/refreshing";
import { UsageError } from "../usage";
import { connectAsAdministrator, type Yarn } from "./connection";

const pollMs = 500;

const refreshes = toolOf<{ config: Configuration; yarn: Yarn }>(
  {
    "-refreshQueues": {
      operands: "",
      about: "Read the scheduler's settings again.",
      async run({ yarn }, args) {
        parseOptions(args, {});
        for (const warning of (await yarn.refreshQueues({})).warnings) warn(warning);
      },
    },
    "-refreshNodes": {
      operands: "[-g|-graceful [SECONDS] [-client|-server]]",
      about:
        "Read the include and exclude files, and the racks, again. With -g, excluded nodes first finish their work, and with -client the command waits for that.",
      run: ({ yarn }, args) => refreshNodes(yarn, args),
    },
    ...policyCommands("ResourceManager"),
  },
  (config) => ({ config, yarn: connectAsAdministrator(config) }),
);

async function refreshNodes(yarn: Yarn, args: string[]): Promise<void> {
  const { flags, operands } = parseOptions(args, { flags: ["-g", "-graceful", "-client", "-server"], maxOperands: 1 });
  const [isGraceful, [timeout]] = [flags.has("-g") || flags.has("-graceful"), operands];
  if (args.length > 0 && !isGraceful) throw new UsageError(`${args[0]} needs -g`);
  if (timeout !== undefined && !/^(-1|\d{1,9})$/.test(timeout))
    throw new UsageError(`${timeout} is not a number of seconds, or -1`);
  const { warnings } = await yarn.refreshNodes({
    isGraceful,
    timeoutSeconds: timeout === undefined ? undefined : Number(timeout),
  });
  for (const warning of warnings) warn(warning);
  if (!flags.has("-client")) return;
  for (let told = ""; ; await sleep(pollMs)) {
    const { nodes } = await yarn.describeCluster({});
    const draining = nodes
      .flatMap(({ condition, info }) => (condition === "DECOMMISSIONING" ? info.name : []))
      .join(", ");
    if (!draining) break;
    if (draining !== told) tellWait(`applications still use ${draining}`);
    told = draining;
  }
  console.log("Graceful decommissioning completed.");
}

const ofPairs = haAdmin("ResourceManager");

export const rmAdmin: Tool = {
  ...ofPairs,
  forms: [...refreshes.forms, ...ofPairs.forms],
  run: (args, assignments) => (/^-refresh/i.test(args[0] ?? "") ? refreshes : ofPairs).run(args, assignments),
};
