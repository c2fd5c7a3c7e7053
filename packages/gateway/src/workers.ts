/** The addresses that the gateway relays to. It takes only the masters' word, so it is no way into the rest of their network. */
import { type Address, formatAddress } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import type { DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import { NameNode } from "@howdah/rpc/generated/namenode";
import { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import type { Masters } from "./forwarder";

export class Workers {
  private readonly nameNode: RpcClient<NameNode>;
  private readonly resourceManager: RpcClient<ResourceManager>;
  /** By uuid. One that has fallen silent stays, since it may hold the last replica of a block. */
  private readonly dataNodes = new Map<string, string[]>();
  private ofYarn: string[] = [];

  constructor(
    host: Host,
    masters: Record<"nameNode" | "resourceManager", Masters>,
    options: { user: string; timeoutMs: number },
  ) {
    this.nameNode = connect(host, NameNode, masters.nameNode, { ...options, patienceMs: 10_000, expectsPeer: true });
    this.resourceManager = connect(host, ResourceManager, masters.resourceManager, { ...options, patienceMs: 0 });
  }

  async has(address: Address): Promise<boolean> {
    const wanted = formatAddress(address);
    const isKnown = (): boolean => [this.ofYarn, ...this.dataNodes.values()].some((known) => known.includes(wanted));
    if (isKnown()) return true;
    // One master that is down must not hold up the workers of the other.
    const asking = [this.askHdfs(), this.askYarn()].map((asked) => asked.then(() => isKnown() || Promise.reject()));
    return Promise.any(asking).catch(() => false);
  }

  async liveDataNodes(): Promise<DataNodeInfo[]> {
    return (await this.nameNode.getHealth({})).liveDataNodes;
  }

  close(): void {
    this.nameNode.close();
    this.resourceManager.close();
  }

  private async askHdfs(): Promise<void> {
    for (const { uuid, host: seen, hostName = seen, transferPort, rpcPort } of await this.liveDataNodes()) {
      const addresses = [seen, hostName].flatMap((host) =>
        [transferPort, rpcPort].map((port) => formatAddress({ host, port })),
      );
      this.dataNodes.set(uuid, addresses);
    }
  }

  private async askYarn(): Promise<void> {
    const { listNodes, listApplications } = this.resourceManager;
    const [{ nodes }, { applications }] = await Promise.all([listNodes({}), listApplications({})]);
    const masters = applications.flatMap(({ state, master }) => (state === "RUNNING" && master ? master : []));
    this.ofYarn = [...nodes.map(({ address }) => address), ...masters].map(formatAddress);
  }
}
