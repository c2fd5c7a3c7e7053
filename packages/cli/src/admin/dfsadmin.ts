import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Configuration, defaultFileSystem, settings } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import { formatAddress, messageOf, withDeadline } from "@howdah/platform";
import { nodeClock } from "@howdah/platform/node";
import { connectToHdfs } from "../hdfs-connection";
import { tellWait, warn } from "../output";
import { policyCommands } from "../security/refreshing";
import { targetsIn } from "../shell/destination";
import { saveLocally } from "../shell/drafts";
import { pathError } from "../shell/shell";
import { localSide } from "../shell/sides";
import { findName, UsageError } from "../usage";
import { type AdminContext, directoryCommands } from "./directories";
import { inEachNamespace, inOneNamespace, namesOneNamespace, namespacesOf } from "./namespaces";
import { formatReport, formatTopology, reportFlags } from "./report";
import { type Action, parseOptions, soleOperand, toolOf } from "./tool";

const safeModeActions = {
  enter: "ENTER",
  leave: "LEAVE",
  get: undefined,
  wait: undefined,
  forceExit: "FORCE_EXIT",
} as const;
const safeModeWords = Object.keys(safeModeActions) as (keyof typeof safeModeActions)[];
const pollMs = 200;
const decommissionPollMs = 2000;
const standbyLimitMs = 3000;

const commands: Record<string, Action<AdminContext>> = {
  "-report": inEachNamespace({
    operands: "[-live] [-dead] [-decommissioning]",
    about: "Show the space, the blocks that need repair, and the DataNodes.",
    async run({ hdfs: { admin } }, args) {
      const { flags } = parseOptions(args, { flags: reportFlags });
      console.log(formatReport(await admin.getReport({}), flags));
    },
  }),
  "-safemode": inEachNamespace({
    operands: safeModeWords.join("|"),
    about: "Stop or allow changes. forceExit also gives up the replicas that are newer than the metadata.",
    run: safeMode,
  }),
  "-decommission": {
    operands: "<DataNode's name>...",
    about: "Copy their blocks to other DataNodes, and wait until they can be stopped for good.",
    run: decommission,
  },
  "-refreshNodes": inEachNamespace({
    operands: "",
    about: "Read dfs.hosts, dfs.hosts.exclude and the racks again. Nodes that are excluded are decommissioned.",
    async run({ hdfs, config }, args) {
      parseOptions(args, {});
      for (const warning of (await hdfs.admin.refreshNodes({})).warnings) warn(warning);
      await onStandbys(config, ({ admin }) => admin.refreshNodes({}));
      console.log("Refresh nodes successful");
    },
  }),
  "-printTopology": inEachNamespace({
    operands: "",
    about: "List the live DataNodes of each rack.",
    async run({ hdfs }, args) {
      parseOptions(args, {});
      console.log(formatTopology(await hdfs.admin.getReport({})));
    },
  }),
  "-setBalancerBandwidth": inEachNamespace({
    operands: "<bytes per second>",
    about: "Limit how fast the balancer moves blocks to or from one DataNode, until the NameNode restarts.",
    async run({ hdfs, config }, args) {
      const { type } = settings.balancerBandwidth;
      const bytesPerSecond = type.parse(soleOperand(args, "-setBalancerBandwidth needs a size, such as 10m"));
      if (!bytesPerSecond) throw new UsageError(`${args[0]} is not a size above 0, such as 10m`);
      await hdfs.admin.setBalancerBandwidth({ bytesPerSecond });
      await onStandbys(config, ({ admin }) => admin.setBalancerBandwidth({ bytesPerSecond }));
      console.log(`Balancer bandwidth is set to ${bytesPerSecond}`);
    },
  }),
  "-getBalancerBandwidth": inEachNamespace({
    operands: "[<DataNode>]",
    about: "Show that limit, which is the same for all DataNodes.",
    async run({ hdfs }, args) {
      parseOptions(args, { maxOperands: 1 });
      console.log(
        `Balancer bandwidth is ${(await hdfs.admin.setBalancerBandwidth({})).bytesPerSecond} bytes per second.`,
      );
    },
  }),
  ...directoryCommands,
  ...policyCommands("NameNode"),
  "-saveNamespace": inEachNamespace({
    operands: "",
    about: "Save an fsimage now. Clients carry on meanwhile.",
    async run({ hdfs, config }, args) {
      parseOptions(args, {});
      await hdfs.admin.saveImage({});
      await onStandbys(config, ({ admin }) => admin.saveImage({}));
      console.log("Save namespace successful");
    },
  }),
  "-rollEdits": inEachNamespace({
    operands: "",
    about: "Start a new file of the edit log.",
    async run({ hdfs: { admin } }, args) {
      parseOptions(args, {});
      const { lastTxId } = await admin.rollEdits({});
      console.log(`Successfully rolled edit logs.\nNew segment starts at txid ${lastTxId + 1}`);
    },
  }),
  "-fetchImage": inOneNamespace({
    operands: "<local directory>",
    about: "Download the newest fsimage.",
    async run({ hdfs: { admin } }, args) {
      const target = soleOperand(args, "-fetchImage needs a local directory");
      if ((await localSide.kindOf(target)) === "file") throw pathError(target, "Is not a directory");
      const { downloadImage, imageName } = await import("@howdah/namenode");
      const { imageTxId } = await admin.getStorage({});
      const path = (await targetsIn(localSide, target, 1))(imageName(imageTxId));
      await saveLocally(path, () => downloadImage(admin, imageTxId));
      console.error(`Saved the image at transaction ${imageTxId} as ${path}`);
    },
  }),
  "-metasave": inOneNamespace({
    operands: "<local file>",
    about: "Write down the blocks that need repair, the copies under way, the open files and the DataNodes.",
    async run({ hdfs: { admin } }, args) {
      const path = soleOperand(args, "-metasave needs the name of a local file");
      await writeFile(path, (await admin.describeWork({})).text);
      console.log(`Created metasave file ${resolve(path)}`);
    },
  }),
};

export const dfsAdmin = toolOf(commands, (config, assignments) => ({
  hdfs: connectToHdfs(config),
  config,
  isSingledOut: namesOneNamespace(config, assignments),
}));

async function decommission({ config }: AdminContext, args: string[]): Promise<void> {
  const { operands: nodeNames } = parseOptions(args, { maxOperands: Number.POSITIVE_INFINITY });
  if (nodeNames.length === 0) throw new UsageError("-decommission needs a name, as -report shows it");
  // The DataNodes are shared, so every namespace must have done with them.
  const nameNodes = namespacesOf(config).map((own) => connectToHdfs(own).admin);
  // Each call orders it again, so a failover does not undo it.
  for (let told = ""; ; await sleep(decommissionPollMs)) {
    const states = await Promise.all(nameNodes.map((admin) => admin.decommission({ nodeNames })));
    const blocksLeft = states.reduce((sum, state) => sum + state.blocksLeft, 0);
    const openBlocks = states.reduce((sum, state) => sum + state.openBlocks, 0);
    if (blocksLeft + openBlocks === 0) break;
    const news = `blocks to copy: ${blocksLeft}${openBlocks > 0 ? `; being written there alone: ${openBlocks}` : ""}`;
    if (news !== told) tellWait(news);
    told = news;
  }
  console.log(`Every block of ${nodeNames.join(", ")} is safe elsewhere.`);
}

/** One that fails gets a warning. */
async function onStandbys(config: Configuration, call: (standby: HdfsClient) => Promise<unknown>): Promise<void> {
  const { addresses } = defaultFileSystem(config);
  for (const address of addresses.length > 1 ? addresses.map(formatAddress) : []) {
    const own = { [settings.defaultFs.name]: `hdfs://${address}`, [settings.retryTimeoutMs.name]: 0 };
    const nameNode = connectToHdfs(config.withValues(own, "dfsadmin"));
    try {
      const { isStandby } = await withDeadline(nodeClock, standbyLimitMs, "it", nameNode.admin.getSafeMode({}));
      if (isStandby) await call(nameNode);
    } catch (error) {
      warn(`The standby at ${address} is left out: ${messageOf(error)}`);
    }
  }
}

async function safeMode({ hdfs, config }: AdminContext, args: string[]): Promise<void> {
  const complaint = `-safemode needs one of ${safeModeWords.join(", ")}`;
  const word = findName(safeModeWords, soleOperand(args, complaint));
  if (!word) throw new UsageError(complaint);
  const action = safeModeActions[word];
  if (action) await hdfs.admin.setSafeMode({ action });

  const currentReason = async (): Promise<string | undefined> => (await hdfs.admin.getSafeMode({})).reason;
  let reason = await currentReason();
  if (reason && word === "wait") tellWait(`The NameNode is in safe mode: ${reason}`);
  for (; reason && word === "wait"; reason = await currentReason()) await sleep(pollMs);
  console.log(`Safe mode is ${reason ? "ON" : "OFF"}`);
  // Scripts compare the standard output with Hadoop's.
  if (reason && word !== "enter") console.error(`Why: ${reason}`);

  await onStandbys(config, async ({ admin, uri }) => {
    if (action) await admin.setSafeMode({ action });
    const isOn = (await admin.getSafeMode({})).reason !== undefined;
    if (isOn !== (reason !== undefined)) warn(`On the standby at ${uri}, safe mode is ${isOn ? "ON" : "OFF"}.`);
  });
}
