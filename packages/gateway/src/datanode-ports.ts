/**
 * Hadoop's own clients cannot name a worker to the relay. So each DataNode is lent one of the gateway's ports, and
 * those clients are told that it lives there.
 */
import { type Request, TcpLink, transferAddress } from "@howdah/block-transfer";
import { type Configuration, isSecure, settings } from "@howdah/config";
import { type ByteStream, HowdahError, withDeadline } from "@howdah/platform";
import { type Host, ipcMark, type OtherProtocols } from "@howdah/rpc";
import type { PipelineNode } from "@howdah/rpc/generated/data-transfer";
import type { DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import type { Exclusion } from "@howdah/rpc/generated/namenode";
import { openingLimitMs, pumpBytes } from "./relay";

/** The block protocol opens with the high byte of its version. */
const blockMark = 0;
const lastAckLimitMs = 60_000;
// It cannot be dialled, so a reader goes on to the next replica.
const noPort = 0;

export class DataNodePorts {
  readonly ports: number[];
  private readonly hostName: string;
  private readonly byPort = new Map<number, DataNodeInfo>();
  private leftOver: DataNodeInfo[] = [];

  constructor(
    private readonly host: Host,
    config: Configuration,
    private readonly liveNodes: () => Promise<DataNodeInfo[]>,
  ) {
    this.ports = config.get(settings.gatewayDataNodePorts) ?? [];
    if (isSecure(config) && this.ports.length > 0) {
      const why = "Hadoop's own clients reach a secure cluster by swebhdfs:// alone";
      throw new HowdahError("badSetting", `${settings.gatewayDataNodePorts.name} must be unset: ${why}.`);
    }
    this.hostName = config.get(settings.gatewayHostName);
  }

  /** Puts the gateway's addresses in place of theirs. */
  async disguise(nodes: DataNodeInfo[]): Promise<void> {
    if (this.ports.length === 0) return;
    if (nodes.some(({ uuid }) => !this.portOf(uuid))) await this.lendPorts();
    for (const node of nodes) {
      const port = this.portOf(node.uuid);
      // One that has restarted may have moved.
      if (port) this.byPort.set(port, { ...node });
      const lent = { transferPort: port ?? noPort, rpcPort: port ?? noPort, httpPort: 0 };
      Object.assign(node, lent, { host: this.hostName, hostName: undefined });
    }
  }

  /** The DataNodes that a writer must do without. */
  async unreachable(): Promise<Exclusion[]> {
    if (this.ports.length > 0 && (this.byPort.size === 0 || this.leftOver.length > 0)) await this.lendPorts();
    return this.leftOver.map(({ uuid }) => ({ uuid, reason: "the gateway has no port for it" }));
  }

  undisguise(node: DataNodeInfo): DataNodeInfo {
    return this.byPort.get(this.portOf(node.uuid) ?? noPort) ?? node;
  }

  protocolsOf(port: number): OtherProtocols {
    return new Map([
      [ipcMark, (client) => void this.join(client, port, "rpcPort")],
      [blockMark, (client) => void this.join(client, port, "transferPort", this.passRequest)],
    ]);
  }

  /** In the order of their uuids, so that a gateway which starts again lends as it did before. */
  private async lendPorts(): Promise<void> {
    const live = new Map((await this.liveNodes()).map((node) => [node.uuid, node]));
    // A port that was never lent goes first, since a node that is dead may come back.
    const free = this.ports
      .filter((port) => !live.has(this.byPort.get(port)?.uuid ?? ""))
      .sort((a, b) => Number(this.byPort.has(a)) - Number(this.byPort.has(b)));
    const waiting = [...live.values()].filter(({ uuid }) => !this.portOf(uuid));
    for (const node of waiting.sort((a, b) => a.uuid.localeCompare(b.uuid))) {
      const port = free.shift();
      if (port) this.byPort.set(port, node);
    }
    const leftOver = waiting.filter(({ uuid }) => !this.portOf(uuid));
    if (leftOver.length > this.leftOver.length) {
      const problem = `Hadoop's own clients cannot reach ${leftOver.length} of ${live.size} DataNodes.`;
      this.host.log.warn(`${problem} Give ${settings.gatewayDataNodePorts.name} a port for each.`);
    }
    this.leftOver = leftOver;
  }

  private portOf(uuid: string): number | undefined {
    return this.ports.find((port) => this.byPort.get(port)?.uuid === uuid);
  }

  private async join(
    client: ByteStream,
    port: number,
    ownPort: "rpcPort" | "transferPort",
    open?: (client: TcpLink, worker: TcpLink) => Promise<void>,
  ): Promise<void> {
    const dialling = (async () => {
      if (!this.byPort.has(port)) await this.lendPorts();
      const node = this.nodeAt(port);
      return this.host.network.connect({ host: node.host, port: node[ownPort] });
    })();
    const relaying = withDeadline(this.host.clock, openingLimitMs, "it", dialling).then(async (worker) => {
      await open?.(new TcpLink(client), new TcpLink(worker));
      const answering = pumpBytes(worker, client);
      // Some writers close their side after the last packet, and then wait for its ack.
      const asking = pumpBytes(client, worker).catch(() =>
        withDeadline(this.host.clock, lastAckLimitMs, "it", answering),
      );
      await Promise.race([answering, asking]);
    });
    await Promise.allSettled([relaying]);
    client.close();
    await Promise.allSettled([dialling.then((worker) => worker.close())]);
  }

  /** A pipeline's nodes dial each other directly, and the client must recognize the one that they blame. */
  private readonly passRequest = async (client: TcpLink, worker: TcpLink): Promise<void> => {
    const request = await withDeadline(this.host.clock, openingLimitMs, "it", client.receiveRequest());
    const lent = new Map<string, string>();
    for (const { id } of onwardNodes(request)) {
      const [shown, node] = [transferAddress(id), this.nodeAt(this.portOf(id.uuid) ?? noPort)];
      lent.set(transferAddress(Object.assign(id, node)), shown);
    }
    await worker.send(request);
    const reply = await worker.receive("reply");
    await client.send({ kind: "reply", reply: { ...reply, failedNode: lent.get(reply.failedNode ?? "") ?? "" } });
  };

  private nodeAt(port: number): DataNodeInfo {
    const node = this.byPort.get(port);
    if (node) return node;
    throw new RangeError(`No DataNode has port ${port}`);
  }
}

function onwardNodes(request: Request): PipelineNode[] {
  if (request.kind === "write") return request.write.downstream;
  return request.kind === "handOver" ? request.handOver.targets : [];
}
