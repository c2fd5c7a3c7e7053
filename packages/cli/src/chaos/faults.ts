/** Each fault has its way with one member, and undoes it again whatever happens meanwhile. */
import { currentUser, nodeHost } from "@howdah/api/environment";
import { type Configuration, settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { HowdahError } from "@howdah/platform";
import type { DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import type { Arena, Member } from "./arena";
import type { FaultName } from "./fault-names";
import type { FileWork } from "./file-work";

export interface Scene {
  arena: Arena;
  config: Configuration;
  hdfs: HdfsClient;
  files: FileWork;
  say(text: string): void;
  /** Leaves the cluster to cope for a while. */
  hold(): Promise<void>;
  until(description: string, holds: () => Promise<boolean>): Promise<void>;
}

interface Fault {
  needsDataNode?: boolean;
  /** It does not `hold`. */
  isInstant?: boolean;
  strike(scene: Scene, member: Member): Promise<void>;
}

const graffiti = "chaos-was-here";

export const faults: Record<FaultName, Fault> = {
  kill: {
    async strike({ arena, say, hold }, member) {
      say(`Killing ${member.name}`);
      await arena.kill(member);
      await hold();
      say(`Starting ${member.name} again`);
      await arena.restart(member);
    },
  },
  pause: {
    async strike({ arena, say, hold }, member) {
      say(`Pausing ${member.name}`);
      await arena.pause(member);
      await hold();
      say(`Letting ${member.name} go on`);
      await arena.resume(member);
    },
  },
  restart: {
    isInstant: true,
    strike({ arena, say }, member) {
      say(`Restarting ${member.name}`);
      return arena.restart(member);
    },
  },
  disconnect: {
    async strike({ arena, say, hold }, member) {
      say(`Disconnecting ${member.name}`);
      const connect = await arena.disconnect?.(member);
      await hold();
      say(`Connecting ${member.name} again`);
      await connect?.();
    },
  },
  corrupt: { needsDataNode: true, isInstant: true, strike: corrupt },
  "fail-disk": { needsDataNode: true, strike: failDisk },
  "destroy-block": { needsDataNode: true, isInstant: true, strike: destroyBlock },
};

async function corrupt(scene: Scene, member: Member): Promise<void> {
  const { arena, files, say, until } = scene;
  const node = await dataNodeOf(scene, member);
  const { path, name } = await plantBlock(scene, node);
  const onReplica = (command: string): Promise<string> =>
    arena.onDisks(member, node.uuid, `find "$@" -name ${name} -exec sh -c '${command}' sh {} \\;`);
  say(`Corrupting ${name} of ${path} on ${member.name}, and reading it from there`);
  await onReplica(`printf ${graffiti} | dd of="$1" conv=notrunc 2>&1`);
  await beside(scene, node, (reader) => files.verify(path, reader));
  await until(`the damaged ${name} is replaced`, async () => (await onReplica(`grep -l ${graffiti} "$1"`)) === "");
}

async function failDisk(scene: Scene, member: Member): Promise<void> {
  const { arena, say, hold } = scene;
  const node = await dataNodeOf(scene, member);
  // With a plain file in its place, nothing can be read or made there.
  const disk = await arena.onDisks(
    member,
    node.uuid,
    'test ! -e "$1.failed"; mv "$1" "$1.failed"; : > "$1"; printf %s "$1"',
  );
  say(`Failing a disk of ${member.name}: ${disk} is now ${disk}.failed`);
  await hold();
  say(`Putting the disk back, and restarting ${member.name}`);
  await arena.onDisks(
    member,
    node.uuid,
    'for disk; do [ ! -d "$disk.failed" ] || { rm "$disk"; mv "$disk.failed" "$disk"; }; done',
  );
  await arena.restart(member);
}

async function destroyBlock(scene: Scene, member: Member): Promise<void> {
  const { arena, files, say } = scene;
  const { path, name, holders } = await plantBlock(scene, await dataNodeOf(scene, member));
  say(`Removing all ${holders.length} replicas of ${name} of ${path}`);
  const removals = holders.flatMap(({ uuid, nodeName }) =>
    arena.members
      .filter(({ roles, workerNames }) => roles.includes("datanode") && workerNames.includes(nodeName))
      .map((holder) => arena.onDisks(holder, uuid, `find "$@" -name ${name} -exec rm {} +`)),
  );
  await Promise.all(removals);
  await files.verify(path);
}

async function dataNodeOf({ hdfs }: Scene, member: Member): Promise<DataNodeInfo> {
  const { liveDataNodes } = await hdfs.nameNode.getHealth({});
  const node = liveDataNodes.find(({ nodeName }) => member.workerNames.includes(nodeName));
  if (node) return node;
  throw new HowdahError("notFound", `The NameNode does not know ${member.name}`);
}

/** Writes a block that this node has, since none but the workload's own may be harmed. */
async function plantBlock(
  scene: Scene,
  node: DataNodeInfo,
): Promise<{ path: string; name: string; holders: DataNodeInfo[] }> {
  const path = await beside(scene, node, (writer) => scene.files.addLasting(writer));
  const blocks = await scene.hdfs.blockLocations(path);
  const found = blocks.find(({ locations }) => locations.some(({ uuid }) => uuid === node.uuid));
  if (found) return { path, name: `blk_${found.block.id}`, holders: found.locations };
  throw new HowdahError("ioFailure", `${node.nodeName} has taken no block of ${path}`);
}

/** A client writes to its own machine first, and reads from there. */
function beside<T>({ config }: Scene, node: DataNodeInfo, work: (client: HdfsClient) => Promise<T>): Promise<T> {
  const nearby = config.withValues({ [settings.workerName.name]: node.nodeName }, "chaos");
  const client = new HdfsClient(nodeHost(nearby), nearby, { user: currentUser(nearby), expectsPeer: true });
  return work(client).finally(() => client.close());
}
