import { hostname } from "node:os";
import { GrpcLink, TcpLink } from "@howdah/block-transfer";
import { type Configuration, federation, listeningAddress, settings, workerName } from "@howdah/config";
import {
  allFinished,
  type Daemon,
  dialableHost,
  formatAddress,
  HowdahError,
  systemCode,
  Turns,
  withDeadline,
} from "@howdah/platform";
import { type Handlers, type Host, type OtherProtocols, provide, provideStream, serve } from "@howdah/rpc";
import { BlockTransfer } from "@howdah/rpc/generated/block-transfer";
import { DataNodeService } from "@howdah/rpc/generated/datanode";
import { BlockTokenChecker } from "@howdah/security";
import { Fence } from "./fence";
import { NameNodeLink } from "./namenode-link";
import { replicaService } from "./replica-service";
import { BlockPool } from "./storage/block-pool";
import { Scanner } from "./storage/scanner";
import { Volumes } from "./storage/volumes";
import type { TransferContext } from "./transfer/context";
import { serveLink } from "./transfer/serve-link";

interface DataNodeOptions {
  /** Where the same process serves WebHDFS. */
  httpPort?: number;
  otherProtocols?(replicas: Handlers<DataNodeService>): OtherProtocols;
}

// A NameNode that is paused must not make a pipeline look broken.
const reportWaitMs = 1000;

export async function startDataNode(host: Host, config: Configuration, options: DataNodeOptions = {}): Promise<Daemon> {
  const namespaces = federation(config).map(({ masters }) => masters.map(({ serviceAddress }) => serviceAddress));
  const addresses = namespaces.flat();
  const volumes = await Volumes.open(host, config);
  const pools = new Map<string, { pool: BlockPool; scanner: Scanner }>();
  const links: NameNodeLink[] = [];
  volumes.onChange = (volume) => {
    for (const { pool } of pools.values()) pool.refresh(volume).catch(host.halt);
  };

  const context: TransferContext = {
    dial: { host, transport: config.get(settings.dataTransport), timeoutMs: config.get(settings.socketTimeoutMs) },
    syncOnClose: config.get(settings.syncOnClose),
    tokens: host.gate && new BlockTokenChecker(host.clock),
    self: () => self,
    pool(poolId) {
      const served = pools.get(poolId);
      if (!served) throw new HowdahError("notFound", `it has not joined the NameNode of block pool ${poolId}`);
      return served.pool;
    },
    suspect: (poolId, blockId) => pools.get(poolId)?.scanner.suspect(blockId),
    checkDisks: (error) => void (systemCode(error) && volumes.check()),
    async reported() {
      const reporting = allFinished(links.map((link) => link.reported));
      await Promise.allSettled([withDeadline(host.clock, reportWaitMs, "it", reporting)]);
    },
  };
  const tcp = await host.network.listen(listeningAddress(config, settings.dataNodeAddress, addresses), (stream) => {
    void serveLink(context, new TcpLink(stream), stream.claim);
  });
  const replicas = replicaService(context);
  const routes = [
    ...provide(DataNodeService, replicas),
    ...provideStream(BlockTransfer.transfer, (stream) => void serveLink(context, new GrpcLink(stream), stream.claim)),
  ];
  const rpcAddress = listeningAddress(config, settings.dataNodeRpcAddress, addresses);
  const grpc = await serve(host, "a DataNode", rpcAddress, routes, options.otherProtocols?.(replicas));
  host.log.info(
    `The DataNode listens on ${formatAddress(tcp.address)} (TCP) and ${formatAddress(grpc.address)} (gRPC)`,
  );

  const ownHost = config.get(settings.dataNodeHostName) ?? dialableHost(tcp.address);
  const self = {
    nodeName: workerName(config),
    rack: config.get(settings.workerRack),
    host: ownHost ?? "",
    hostName: ownHost ? undefined : hostname(),
    transferPort: tcp.address.port,
    rpcPort: grpc.address.port,
    httpPort: options.httpPort ?? 0,
  };
  const openPool = async (poolId: string): Promise<BlockPool> => {
    if (pools.has(poolId)) return context.pool(poolId);
    const pool = await BlockPool.open(host, poolId, volumes);
    pool.onChange = (id) => {
      for (const link of links) link.replicaChanged(pool, id);
    };
    const scanner = new Scanner(host, pool, {
      periodMs: 3_600_000 * (config.get(settings.scanPeriodHours) || Number(settings.scanPeriodHours.default)),
      bytesPerSecond: config.get(settings.scanBytesPerSecond) * volumes.paths.length,
    });
    pools.set(poolId, { pool, scanner });
    return pool;
  };
  const isRefusedByAll = (): boolean => links.every(({ isRefused }) => isRefused);
  const shared = { context, config, self, volumes, opening: new Turns(), openPool, isRefusedByAll };
  for (const masters of namespaces) {
    const fence = new Fence();
    links.push(...masters.map((address) => new NameNodeLink({ ...shared, fence, address })));
  }

  return {
    ready: Promise.race(links.map((link) => link.joined)),
    problem: () => (links.some(({ problem }) => !problem) ? undefined : links[0]?.problem),
    async measure() {
      const usage = await volumes.usage();
      return {
        datanode_capacity_bytes: usage.capacityBytes,
        datanode_used_bytes: usage.usedBytes,
        datanode_remaining_bytes: usage.freeBytes,
        datanode_failed_disks: usage.failedVolumes.length,
        datanode_read_bytes_total: usage.readBytes,
        datanode_written_bytes_total: usage.writtenBytes,
      };
    },
    async stop() {
      for (const link of links) link.stop();
      for (const { scanner } of pools.values()) scanner.stop();
      await allFinished([tcp.close(), grpc.close()]);
      await volumes.close();
    },
  };
}
