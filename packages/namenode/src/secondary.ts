/**
 * The SecondaryNameNode decides when a checkpoint is due, and keeps a verified copy of it on another machine.
 * The NameNode writes the image itself, from a copy-on-write view, so no edits travel and none are replayed here.
 */
import { join } from "node:path";
import { type Configuration, nameNodes, rpcOptions, settings } from "@howdah/config";
import {
  type Address,
  allFinished,
  type Daemon,
  HowdahError,
  isError,
  type Lock,
  makeDirectoryDurably,
  messageOf,
  sleep,
  systemCode,
} from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import { NameNodeAdmin } from "@howdah/rpc/generated/namenode-admin";
import { checkpointCheckMs, isCheckpointDue } from "./storage/checkpoint-timing";
import { downloadImage, ImageDirectory } from "./storage/image-directory";

export async function startSecondaryNameNode(host: Host, config: Configuration): Promise<Daemon> {
  const [nameNode, standby] = nameNodes(config);
  if (!nameNode || standby) {
    throw new HowdahError("badSetting", "This cluster needs no SecondaryNameNode: its standby takes the checkpoints.");
  }
  const paths = config.get(settings.checkpointDirectories);
  const locks: Lock[] = [];
  for (const path of paths) {
    await makeDirectoryDurably(host.disk, join(path, "current"));
    locks.push(await host.disk.lock(path));
  }
  const directories = paths.map((path) => new ImageDirectory(host.disk, join(path, "current")));
  const checkpointer = new Checkpointer(host, config, directories, nameNode.serviceAddress);
  checkpointer.run().catch(host.halt);
  host.log.info(`The SecondaryNameNode keeps its checkpoints in ${paths.join(", ")}`);
  return {
    ready: Promise.resolve(),
    measure: async () => ({
      secondarynamenode_checkpoint_age_seconds: (host.clock.monotonicMs() - checkpointer.lastCheckpointMs) / 1000,
    }),
    async stop() {
      checkpointer.stop();
      await allFinished(locks.map((lock) => lock.release()));
    },
  };
}

class Checkpointer {
  private readonly admin: RpcClient<NameNodeAdmin>;
  lastCheckpointMs: number;
  private isStopped = false;

  constructor(
    private readonly host: Host,
    private readonly config: Configuration,
    private readonly directories: ImageDirectory[],
    address: Address,
  ) {
    const peer = { role: "NameNode", address };
    this.admin = connect(host, NameNodeAdmin, peer, { ...rpcOptions(config, host.userName), patienceMs: 0 });
    this.lastCheckpointMs = host.clock.monotonicMs();
  }

  async run(): Promise<void> {
    const { host, config } = this;
    const intervalMs = checkpointCheckMs(config);
    for (await sleep(host.clock, intervalMs); !this.isStopped; await sleep(host.clock, intervalMs)) {
      await this.checkpointIfDue().catch((error: unknown) => {
        const isPassing =
          error instanceof HowdahError ? !isError(error, "wrongCluster", "accessDenied") : systemCode(error);
        if (!isPassing) throw error;
        if (!this.isStopped) host.log.warn(`Cannot take a checkpoint now: ${messageOf(error)}`);
      });
    }
  }

  stop(): void {
    this.isStopped = true;
    this.admin.close();
  }

  private async checkpointIfDue(): Promise<void> {
    const { host, config, admin, directories } = this;
    const { identity, lastTxId } = await admin.getStorage({});
    const newest = await Promise.all(directories.map(async (directory) => (await directory.txIds()).at(-1) ?? -1));
    for (const directory of directories) await adopt(directory, identity);
    const age = { ms: host.clock.monotonicMs() - this.lastCheckpointMs, transactions: lastTxId - Math.min(...newest) };
    if (!newest.includes(-1) && !isCheckpointDue(config, age)) return;

    const { imageTxId: txId } = await admin.saveImage({});
    const image = { txId, parts: () => downloadImage(admin, txId) };
    await allFinished(directories.map((directory) => directory.save(image, config.get(settings.keptImages))));
    this.lastCheckpointMs = host.clock.monotonicMs();
    host.log.info(`Took a checkpoint at transaction ${txId}`);
  }
}

/** The checkpoint of a cluster whose NameNode was formatted by mistake is what will bring it back. */
async function adopt(directory: ImageDirectory, identity: ClusterIdentity): Promise<void> {
  const own = await directory.readIdentity();
  if (!own) return directory.writeIdentity(identity);
  if (own.poolId === identity.poolId) return;
  throw new HowdahError(
    "wrongCluster",
    `${directory.path} holds checkpoints of cluster ${own.clusterId}, but the NameNode has cluster ${identity.clusterId}. ` +
      "To go back to them: hdfs namenode -importCheckpoint. To serve the new cluster, give this daemon empty directories.",
  );
}
