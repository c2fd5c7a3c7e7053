/**
 * The nodes, and the containers granted on them. Every change of supply or demand is followed by `schedule`,
 * so a grant never waits for a heartbeat. Always true: a node's free resources plus its containers are its capacity.
 */

import { HowdahError, type Platform } from "@howdah/platform";
import type { NodeState } from "@howdah/rpc/generated/resourcemanager";
import { type ContainerExit, Grant, type NodeInfo, type Resources } from "@howdah/rpc/generated/yarn";
import { RollingKeys } from "@howdah/security";
import { exitCodes, minus, noResources, plus } from "@howdah/yarn-client";
import type { Allocation, Application, Attempt } from "./application";
import { Node } from "./node";
import type { Plan } from "./queues/plan";
import { Allocator } from "./scheduling/allocator";
import type { Want } from "./scheduling/demand";

const rememberedDepartures = 1000;
// With more nodes and applications than this, changes that arrive together share one run of the allocator.
const largeCluster = 100;

export class Cluster {
  readonly epoch: number;
  readonly allocator: Allocator;
  /** After a restart, nothing is granted until the nodes have had a moment to return. */
  isGathering = false;
  onMasterGranted: (application: Application) => void = () => {};
  /** Hears when the container of an application's master has ended. */
  onMasterExit: (application: Application, exit: ContainerExit) => void = () => {};
  onNodeLost: (node: Node) => void = () => {};
  private readonly nodesByUuid = new Map<string, Node>();
  private readonly allocations = new Map<string, Allocation>();
  private isRunDue = false;
  private departed: NodeState[] = [];

  constructor(
    private readonly platform: Platform,
    rules: { plan: Plan },
    private readonly terms: {
      nodeMs: number;
      grantMs: number;
      keyPeriodMs: number;
      heartbeatMs: number;
      epoch: number;
    },
  ) {
    this.epoch = terms.epoch;
    this.allocator = new Allocator(this, rules, terms.heartbeatMs);
  }

  get nodes(): Node[] {
    return [...this.nodesByUuid.values()];
  }

  /** What there is to share. Of a node that takes no more, only what is in use counts. */
  get capacity(): Resources {
    return this.nodes.reduce(
      (sum, { isOpen, info, free }) => plus(sum, minus(info.capacity, isOpen ? noResources : free)),
      noResources,
    );
  }

  describeNodes(): NodeState[] {
    return [...this.nodes.map((node) => node.describe()), ...this.departed];
  }

  findNode(uuid: string): Node | undefined {
    return this.nodesByUuid.get(uuid);
  }

  allocationOf(containerId: string): Allocation | undefined {
    return this.allocations.get(containerId);
  }

  /** @param account Counts the containers that it brings along, before any other is granted on it. */
  addNode(info: NodeInfo, account: (node: Node) => void = () => {}): Node {
    const predecessor = this.nodesByUuid.get(info.uuid);
    if (predecessor) this.removeNode(predecessor, "was restarted");
    const node = new Node(this.platform.clock, info, this.newKeys());
    this.nodesByUuid.set(info.uuid, node);
    this.departed = this.departed.filter((gone) => gone.info.uuid !== info.uuid);
    account(node);
    this.schedule();
    return node;
  }

  /** Its NodeManager was restarted, and has kept these containers. Orders that were on their way are given again. */
  resumeNode(node: Node, running: Grant[]): void {
    node.restart(this.newKeys());
    for (const id of node.evicted.keys()) this.evictionEnded(id);
    for (const grant of running) if (this.allocations.get(grant.containerId)?.node !== node) this.evict(node, grant);
    const kept = new Set(running.map(({ containerId }) => containerId));
    const diagnostics = `It did not outlast a restart of NodeManager ${node.info.name}.`;
    for (const container of [...node.containers]) {
      if (!kept.has(container.id))
        this.containerExited({ containerId: container.id, exitCode: exitCodes.aborted, diagnostics });
      else if (container.stopCode !== undefined) this.stopContainer(container, container.stopCode);
    }
  }

  heardFrom(uuid: string, problem = ""): Node {
    const node = this.nodesByUuid.get(uuid);
    if (!node) throw new HowdahError("notRegistered", "The ResourceManager does not know this NodeManager.");
    node.silentMs = 0;
    if (problem === node.problem) return node;
    node.problem = problem;
    this.platform.log.warn(
      `NodeManager ${node.info.name} ${problem ? `takes no containers: ${problem}` : "works again"}`,
    );
    this.schedule();
    return node;
  }

  /** Gives up nodes that are silent, and grants that were never used. */
  expire(elapsedMs: number): void {
    const { nodeMs } = this.terms;
    for (const node of this.nodes) {
      node.silentMs += elapsedMs;
      if (node.silentMs > nodeMs) this.removeNode(node, `was lost: it sent no heartbeat for ${nodeMs / 1000} s`);
    }
    for (const allocation of this.allocations.values()) {
      allocation.grantLeftMs -= elapsedMs;
      if (allocation.grantLeftMs >= 0) continue;
      allocation.grantLeftMs = Number.POSITIVE_INFINITY;
      // Only its node knows whether it has been started.
      allocation.node.orders.put({ kind: "revoke", revoke: allocation.id });
    }
  }

  removeNode(node: Node, fate: string, departure: "LOST" | "SHUTDOWN" = "LOST"): void {
    const diagnostics = `NodeManager ${node.info.name} ${fate}`;
    const condition = node.isDecommissioned ? "DECOMMISSIONED" : departure;
    const last: NodeState = {
      ...node.describe(),
      containers: 0,
      used: noResources,
      reservation: undefined,
      condition,
      problem: diagnostics,
    };
    this.departed = [...this.departed, last].slice(-rememberedDepartures);
    this.platform.log.warn(diagnostics);
    this.nodesByUuid.delete(node.info.uuid);
    this.onNodeLost(node);
    for (const { id } of [...node.containers])
      this.containerExited({ containerId: id, exitCode: exitCodes.aborted, diagnostics });
    this.schedule();
  }

  /** The container keeps its resources until its node reports that it has ended. */
  stopContainer(container: Allocation, exitCode: number, reason?: string): void {
    container.stopCode ??= exitCode;
    container.stopReason ??= reason;
    if (reason) this.platform.log.info(`Stopping ${container.id}. ${reason}`);
    container.node.orders.put({ kind: "stop", stop: { containerId: container.id, exitCode } });
  }

  hold(allocation: Allocation): void {
    const { id, application, node, resources } = allocation;
    this.allocations.set(id, allocation);
    application.hold(allocation);
    node.containers.add(allocation);
    node.free = minus(node.free, resources);
  }

  evict(node: Node, { containerId, resources }: Grant): void {
    this.platform.log.warn(`${containerId} on ${node.info.name} has been given up, and is stopped`);
    node.evicted.set(containerId, resources);
    node.free = minus(node.free, resources);
    node.orders.put({ kind: "stop", stop: { containerId, exitCode: exitCodes.aborted } });
  }

  /** Returns whether the container was an application's. */
  containerExited(exit: ContainerExit): boolean {
    const allocation = this.allocations.get(exit.containerId);
    if (!allocation) {
      this.evictionEnded(exit.containerId);
      return false;
    }
    const { application, attempt, node, resources } = allocation;
    this.allocations.delete(allocation.id);
    application.letGo(allocation);
    node.containers.delete(allocation);
    node.free = plus(node.free, resources);
    const reason = exit.exitCode === allocation.stopCode ? allocation.stopReason : undefined;
    this.tellOfExit(application, attempt, { ...exit, diagnostics: reason ?? exit.diagnostics });
    this.forgetIfDone(application);
    this.schedule();
    return true;
  }

  tellOfExit(application: Application, attempt: Attempt, exit: ContainerExit): void {
    if (exit.containerId === application.attempt.master?.id) this.onMasterExit(application, exit);
    else if (!application.hasEnded) attempt.events.put({ kind: "exited", exited: exit });
  }

  /** Lets the nodes remove an application's files, once nothing of it runs. */
  forgetIfDone({ id, isDone, visitedNodes }: Application): void {
    if (!isDone) return;
    for (const node of visitedNodes) node.orders.put({ kind: "forget", forget: id });
    visitedNodes.clear();
  }

  schedule(): void {
    if (this.isGathering) return;
    if (this.nodesByUuid.size + this.allocator.applications.size > largeCluster) this.scheduleSoon();
    else this.allocator.run();
  }

  scheduleSoon(): void {
    if (this.isRunDue) return;
    this.isRunDue = true;
    this.platform.clock.soon(() => {
      this.isRunDue = false;
      this.allocator.run();
    });
  }

  private newKeys(): RollingKeys {
    const [{ clock, random }, { keyPeriodMs, grantMs }] = [this.platform, this.terms];
    return new RollingKeys(clock, random.bytes(32), { periodMs: keyPeriodMs, lifeMs: grantMs });
  }

  private evictionEnded(containerId: string): void {
    for (const node of this.nodesByUuid.values()) {
      const resources = node.evicted.get(containerId);
      if (!resources) continue;
      node.evicted.delete(containerId);
      node.free = plus(node.free, resources);
      this.schedule();
    }
  }

  grant(application: Application, want: Want, node: Node): void {
    const { attempt, submission, user, viewers, secrets } = application;
    const { resources, priority, request } = want;
    const id = attempt.nextContainerId(this.epoch);
    this.hold({ id, application, attempt, node, resources, grantLeftMs: this.terms.grantMs });
    attempt.demand.satisfy(want, node.info);

    const grant = { containerId: id, applicationId: application.id, user, nodeUuid: node.info.uuid, resources };
    const token = node.grantKeys.sign(Grant.encode({ ...grant, viewers, secrets }));
    if (attempt.master) {
      attempt.events.put({ kind: "granted", granted: { id, node: node.info, resources, priority, request, token } });
    } else {
      application.launchMaster(id, node);
      this.onMasterGranted(application);
      const environment = { ...submission.masterContext.environment, HOWDAH_MASTER_TOKEN: attempt.token };
      node.orders.put({ kind: "start", start: { token, context: { ...submission.masterContext, environment } } });
    }
  }
}
