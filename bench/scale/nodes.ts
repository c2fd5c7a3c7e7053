/** A thousand synthetic workers, on the real masters. A node is dead after 15 s of silence, as on a local cluster. */
import { strictEqual } from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { resourceManagerAddresses, rpcOptions, settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { connect, type RpcClient } from "@howdah/rpc";
import { NodeTracker } from "@howdah/rpc/generated/resourcemanager";
import { anywhere, connectToResourceManager, MasterClient } from "@howdah/yarn-client";
import { printTable, rounded } from "../samples";
import { SyntheticDataNode } from "./data-node";
import { LoneMaster } from "./master";
import { writeImage } from "./namespace";

const nodeCount = 1000;
const [warmUpMs, measuredMs] = [10_000, 30_000];
const [applicationCount, containersPerNode, taskMs] = [50, 8, 1000];
const size = { memoryMb: 1024, vcores: 1 };

async function ratePerSecond(count: () => number): Promise<number> {
  await pause(warmUpMs);
  const [before, startedMs] = [count(), performance.now()];
  await pause(measuredMs);
  return (1000 * (count() - before)) / (performance.now() - startedMs);
}

export async function measureNodes(): Promise<void> {
  const rows = [await writeBlocks()];
  for (const scheduler of ["capacity", "fair", "fifo"]) rows.push(await allocateContainers(scheduler));
  printTable([
    [
      `${nodeCount.toLocaleString("en")} nodes on a`,
      "Work",
      "For each second",
      "Longest heartbeat of 1 s",
      "Declared dead",
    ],
    ...rows,
  ]);
}

async function writeBlocks(): Promise<string[]> {
  const quick = {
    "dfs.heartbeat.interval": "1s",
    "dfs.namenode.stale.datanode.interval": 6000,
    "dfs.namenode.heartbeat.recheck-interval": 2500,
  };
  const nameNode = await LoneMaster.create("namenode", quick);
  const nodes = new Map(
    Array.from({ length: nodeCount }, (_, number) => new SyntheticDataNode(nameNode, number)).map((node) => [
      node.uuid,
      node,
    ]),
  );
  const hdfs = new HdfsClient(nameNode.host, nameNode.config, { user: nameNode.host.userName });
  try {
    await writeImage(nameNode, 0);
    await nameNode.start();
    for (const node of nodes.values()) await node.join().then(node.prepareReport());
    let [written, isOver] = [0, false];
    const writer = async (_: unknown, number: number): Promise<void> => {
      const shape = {
        leaseHolder: `writer-${number}`,
        mode: 0o644,
        replication: 3,
        blockSize: 2 ** 27,
        overwrite: false,
        needsParent: false,
      };
      for (let index = 0; !isOver; index++, written++) {
        const lease = {
          ...(await hdfs.nameNode.create({ path: `/${number}/${index}`, ...shape })),
          holder: shape.leaseHolder,
        };
        const { block, locations } = await hdfs.nameNode.addBlock({ lease, nodeName: `node-${number}`, excluded: [] });
        const last = { ...block, length: 1000 };
        await Promise.all(locations.map(({ uuid }) => nodes.get(uuid)?.receive(last)));
        await hdfs.nameNode.complete({ lease, last });
      }
    };
    const writing = Promise.all(Array.from({ length: 64 }, writer));
    const rate = await ratePerSecond(() => written);
    isOver = true;
    await writing;
    strictEqual((await hdfs.admin.getReport({})).underReplicatedBlocks, 0);
    return ["NameNode", "Files of one block", ...figures(rate, [...nodes.values()], nameNode.log.match(/is dead/g))];
  } finally {
    for (const node of nodes.values()) node.stop();
    hdfs.close();
    await nameNode.destroy();
  }
}

function figures(rate: number, nodes: { longestBeatMs: number }[], deaths: string[] | null): string[] {
  return [
    rounded(rate),
    `${rounded(Math.max(...nodes.map(({ longestBeatMs }) => longestBeatMs)) / 1000)} s`,
    String(deaths?.length ?? 0),
  ];
}

/** Applications in two queues want twice what the cluster has, so every container that ends is contested. */
async function allocateContainers(scheduler: string): Promise<string[]> {
  const prefix = "yarn.scheduler.capacity.root";
  const queues = { [`${prefix}.queues`]: "a,b", [`${prefix}.a.capacity`]: 50, [`${prefix}.b.capacity`]: 50 };
  const values = {
    "yarn.resourcemanager.scheduler.class": scheduler,
    "yarn.nm.liveness-monitor.expiry-interval-ms": 15_000,
  };
  const manager = await LoneMaster.create("resourcemanager", { ...values, ...(scheduler === "capacity" && queues) });
  const { host, config } = manager;
  const clients: { close(): void }[] = [];
  const nodes = new Map<string, { tracker: RpcClient<NodeTracker>; longestBeatMs: number }>();
  let [granted, isOver] = [0, false];
  const inBackground = (work: Promise<unknown>): void =>
    void work.catch((error: unknown) => isOver || Promise.reject(error));

  const runMaster = async (token: string): Promise<never> => {
    const master = new MasterClient(host, config, { user: "ann", token });
    clients.push(master);
    await master.register({ address: { host: "127.0.0.1", port: 1 }, maxSilenceMs: 0 });
    const ask = {
      priority: 1,
      resources: size,
      place: anywhere,
      count: (2 * nodeCount * containersPerNode) / applicationCount,
    };
    for (let isSpent = true; ; ) {
      if (isSpent) await master.allocate({ asks: [ask], releases: [], avoidedNodes: [] });
      const containers = (await master.nextEvents()).flatMap((event) =>
        event.kind === "granted" ? event.granted : [],
      );
      [granted, isSpent] = [granted + containers.length, containers.length > 0];
      for (const { id: containerId, node } of containers) {
        const exiting = pause(taskMs * (0.5 + Math.random())).then(() =>
          nodes.get(node.uuid)?.tracker.reportExit({ containerId, exitCode: 0, diagnostics: "" }),
        );
        inBackground(exiting);
      }
    }
  };
  const joinNode = async (number: number): Promise<void> => {
    const [uuid, address] = [`node-${number}`, resourceManagerAddresses(config, settings.resourceTrackerAddress)];
    const node = {
      tracker: connect(host, NodeTracker, { role: "ResourceManager", address }, rpcOptions(config, host.userName)),
      longestBeatMs: 0,
    };
    const capacity = { memoryMb: containersPerNode * size.memoryMb, vcores: containersPerNode };
    const info = {
      uuid,
      name: uuid,
      rack: `/rack-${number % 100}`,
      address: { host: "127.0.0.1", port: 1 },
      servicePorts: {},
      capacity,
    };
    nodes.set(uuid, node);
    clients.push(node.tracker);
    await node.tracker.registerNode({ node: info, running: [], exits: [], applications: [] });
    const beat = async (): Promise<never> => {
      for (let received = 0; ; ) {
        const startedMs = performance.now();
        const { orders } = await node.tracker.heartbeat({ uuid, received, problem: "" });
        [received, node.longestBeatMs] = [
          received + orders.length,
          Math.max(node.longestBeatMs, performance.now() - startedMs),
        ];
        for (const order of orders)
          if (order.kind === "start")
            inBackground(runMaster(order.start.context.environment.HOWDAH_MASTER_TOKEN ?? ""));
      }
    };
    inBackground(beat());
  };

  try {
    writeFileSync(
      join(manager.directory, "fair-scheduler.xml"),
      '<allocations><queue name="a"/><queue name="b"/></allocations>',
    );
    await manager.start();
    for (let number = 0; number < nodeCount; number++) await joinNode(number);
    const yarn = connectToResourceManager(host, config, { user: "ann" });
    clients.push(yarn);
    for (let index = 0; index < applicationCount; index++) {
      const masterContext = { kind: "command", command: "true", environment: {}, resources: {} } as const;
      const [id, queue] = [
        await yarn.newApplication({ containers: [] }),
        scheduler === "fifo" ? undefined : "ab"[index % 2],
      ];
      await yarn.submitApplication({
        ...id,
        name: "load",
        type: "YARN",
        queue,
        masterResources: size,
        maxAttempts: 1,
        masterContext,
      });
    }
    const rate = await ratePerSecond(() => granted);
    return [
      `ResourceManager, ${scheduler}`,
      "Containers",
      ...figures(rate, [...nodes.values()], manager.log.match(/was lost/g)),
    ];
  } finally {
    isOver = true;
    for (const client of clients) client.close();
    await manager.destroy();
  }
}
