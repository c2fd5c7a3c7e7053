import { type Configuration, rpcOptions, settings } from "@howdah/config";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import {
  type AllocateRequest,
  type Container,
  type FinishRequest,
  type MasterEvent,
  type MasterRegistration,
  Scheduler,
  type StatusUpdate,
} from "@howdah/rpc/generated/resourcemanager";
import { ContainerManager, type LaunchContext } from "@howdah/rpc/generated/yarn";

// Another node will do, so one that is in trouble is not waited for.
const nodeLimits = { timeoutMs: 10_000, patienceMs: 500, expectsPeer: true };

/** An ApplicationMaster's line to the ResourceManager and to the NodeManagers. */
export class MasterClient {
  private readonly scheduler: RpcClient<Scheduler>;
  private readonly nodes = new Map<string, RpcClient<ContainerManager>>();
  private readonly token: string;
  private readonly options: ReturnType<typeof rpcOptions>;
  private receivedEvents = 0;

  constructor(
    private readonly host: Host,
    config: Configuration,
    { user, token }: { user: string; token: string },
  ) {
    this.token = token;
    this.options = rpcOptions(config, user);
    const peer = { role: "ResourceManager", address: config.get(settings.schedulerAddress) };
    this.scheduler = connect(host, Scheduler, peer, { ...this.options, expectsPeer: true });
  }

  /** Resolves with the master's own container. */
  register(registration: Omit<MasterRegistration, "token">): Promise<Container> {
    return this.scheduler.registerMaster({ token: this.token, ...registration });
  }

  async allocate(request: Omit<AllocateRequest, "token">): Promise<void> {
    await this.scheduler.allocate({ token: this.token, ...request });
  }

  /** Each event comes once, in order. After a quiet while, the list is empty. Asking is also the sign of life. */
  async nextEvents(): Promise<MasterEvent[]> {
    const { events } = await this.scheduler.awaitEvents({ token: this.token, received: this.receivedEvents });
    this.receivedEvents += events.length;
    return events;
  }

  async start({ node: { address }, token }: Container, context: LaunchContext): Promise<void> {
    const key = `${address.host}:${address.port}`;
    const options = { ...this.options, ...nodeLimits };
    const node = this.nodes.get(key) ?? connect(this.host, ContainerManager, { role: "NodeManager", address }, options);
    this.nodes.set(key, node);
    await node.startContainer({ token, context });
  }

  async publish(update: Omit<StatusUpdate, "token">): Promise<void> {
    await this.scheduler.publishStatus({ token: this.token, ...update });
  }

  async finish(outcome: Omit<FinishRequest, "token">): Promise<void> {
    await this.scheduler.finishApplication({ token: this.token, ...outcome });
  }

  close(): void {
    for (const client of [this.scheduler, ...this.nodes.values()]) client.close();
  }
}
