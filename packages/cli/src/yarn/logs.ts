/** `yarn logs`. */
import { currentUser } from "@howdah/api/environment";
import { HowdahError, messageOf, unless } from "@howdah/platform";
import { type ContainerLog, logsOf } from "@howdah/yarn-client";
import { parseOptions, type Tool } from "../admin/tool";
import { commandSettings } from "../command-settings";
import { splitList } from "../generic-options";
import { connectToHdfs } from "../hdfs-connection";
import { print, warn } from "../output";
import { usageExitCode } from "../usage";
import { connectToYarn } from "./connection";
import { applicationIdIn } from "./operands";

export const logs: Tool = {
  forms: [
    [
      "-applicationId ID [-containerId ID] [-log_files NAME,...] [-appOwner USER]",
      "Print its containers' logs, while it runs or afterwards. -appOwner is for one that the ResourceManager has forgotten.",
    ],
  ],
  failureExitCode: usageExitCode,
  async run(args, assignments) {
    const { values } = parseOptions(args, { valued: ["-applicationId", "-containerId", "-log_files", "-appOwner"] });
    const containerId = values["-containerId"];
    const applicationId = applicationIdIn(values["-applicationId"] ?? containerId);
    const names = splitList(values["-log_files"] ?? "").filter((name) => name !== "ALL");
    const { config } = await commandSettings(assignments);
    const yarn = connectToYarn(config);
    const { nodes } = await yarn.listNodes({}).catch((error: unknown) => {
      warn(`Only the logs in HDFS are shown. ${messageOf(error)}`);
      return { nodes: undefined };
    });
    const report = nodes && (await yarn.watchApplication({ applicationId, knownVersion: 0 }).catch(unless("notFound")));
    const owner = values["-appOwner"] ?? report?.user ?? currentUser(config);

    let printed = 0;
    for await (const log of logsOf(yarn.onward(), config, connectToHdfs(config), {
      applicationId,
      owner,
      nodes: nodes ?? [],
      warn,
    })) {
      if ((containerId ?? log.containerId) !== log.containerId || (names.length > 0 && !names.includes(log.name)))
        continue;
      await printLog(log);
      printed++;
    }
    if (printed > 0) return 0;
    const why =
      report?.state === "ACCEPTED"
        ? "It has not started yet."
        : report
          ? ""
          : `If it is not ${owner}'s, add -appOwner.`;
    throw new HowdahError("notFound", `There are no such logs of ${containerId ?? applicationId}. ${why}`.trimEnd());
  },
};

async function printLog({ containerId, node, name, length, read }: ContainerLog): Promise<void> {
  const title = `Container: ${containerId} on ${node}`;
  await print(`${title}\n${"=".repeat(title.length)}\nLogType:${name}\nLogLength:${length}\nLogContents:\n`);
  for await (const bytes of read()) await print(bytes);
  await print(`\nEnd of LogType:${name}\n${"*".repeat(title.length)}\n\n`);
}
