import { type Configuration, resourceManagerAddresses, rpcOptions, settings } from "@howdah/config";
import { Turns } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import {
  type AllocateRequest,
  type Container,
  type FinishRequest,
  type HeldContainer,
  type MasterEvent,
  type MasterRegistration,
  Scheduler,
  type StatusReceipt,
  type StatusUpdate,
} from "@howdah/rpc/generated/resourcemanager";
import { ContainerManager, type LaunchContext } from "@howdah/rpc/generated/yarn";

// Another node will do, so one that is in trouble is not waited for.
const nodeLimits = { timeoutMs: 10_000, patienceMs: 500, expectsPeer: true };

/** An ApplicationMaster's line to the ResourceManager, through its restarts, and to the NodeManagers. */
export class MasterClient {
  private readonly scheduler: RpcClient<Scheduler>;
  private readonly nodes = new Map<string, RpcClient<ContainerManager>>();
  private readonly token: string;
  private readonly options: ReturnType<typeof rpcOptions>;
  /** The containers that it was granted, and has not heard the end of. */
  private readonly granted = new Map<string, HeldContainer & { isReleased?: boolean }>();
  /** So that no release overtakes the list of what is held. */
  private readonly telling = new Turns();
  private epoch = 0;
  private receivedEvents = 0;

  constructor(
    private readonly host: Host,
    config: Configuration,
    { user, token }: { user: string; token: string },
  ) {
    this.token = token;
    this.options = rpcOptions(config, user);
    const peer = { role: "ResourceManager", address: resourceManagerAddresses(config, settings.schedulerAddress) };
    const patienceMs = config.get(settings.masterPatienceMs);
    this.scheduler = connect(host, Scheduler, peer, { ...this.options, patienceMs, expectsPeer: true });
  }

  /** Resolves with the master's own container. */
  register(registration: Omit<MasterRegistration, "token">): Promise<Container> {
    return this.scheduler.registerMaster({ token: this.token, ...registration });
  }

  async allocate(request: Omit<AllocateRequest, "token">): Promise<void> {
    for (const container of request.releases.flatMap((id) => this.granted.get(id) ?? [])) container.isReleased = true;
    await this.telling.take(undefined, () => this.scheduler.allocate({ token: this.token, ...request }));
  }

  /** Each event comes once, in order. After a quiet while, the list is empty. Asking is also the sign of life. */
  async nextEvents(): Promise<MasterEvent[]> {
    const request = { token: this.token, received: this.receivedEvents, epoch: this.epoch };
    const { events, epoch } = await this.scheduler.awaitEvents(request);
    if (epoch !== this.epoch) await this.rejoin(epoch);
    this.receivedEvents += events.length;
    return events.filter((event) => {
      if (event.kind === "granted")
        this.granted.set(event.granted.id, { id: event.granted.id, nodeUuid: event.granted.node.uuid });
      return event.kind !== "exited" || this.granted.delete(event.exited.containerId);
    });
  }

  async start({ node: { address }, token }: Container, context: LaunchContext): Promise<void> {
    const key = `${address.host}:${address.port}`;
    const options = { ...this.options, ...nodeLimits };
    const node =
      this.nodes.get(key) ??
      connect(this.host, ContainerManager, { role: "NodeManager", address, guise: { kind: "signed" } }, options);
    this.nodes.set(key, node);
    await node.startContainer({ token, context });
  }

  publish(update: Omit<StatusUpdate, "token">): Promise<StatusReceipt> {
    return this.scheduler.publishStatus({ token: this.token, ...update });
  }

  async finish(outcome: Omit<FinishRequest, "token">): Promise<void> {
    await this.scheduler.finishApplication({ token: this.token, ...outcome });
  }

  close(): void {
    for (const client of [this.scheduler, ...this.nodes.values()]) client.close();
  }

  private async rejoin(epoch: number): Promise<void> {
    await this.telling.take(undefined, () => {
      for (const { id, isReleased } of this.granted.values()) if (isReleased) this.granted.delete(id);
      return this.scheduler.rejoinMaster({ token: this.token, containers: [...this.granted.values()] });
    });
    [this.epoch, this.receivedEvents] = [epoch, 0];
  }
}
