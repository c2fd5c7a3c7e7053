import type { WorkerNames } from "@howdah/config";
import type { Clock } from "@howdah/platform";
import type { NodeOrder, NodeState } from "@howdah/rpc/generated/resourcemanager";
import type { NodeInfo, Resources } from "@howdah/rpc/generated/yarn";
import type { RollingKeys } from "@howdah/security";
import { minus } from "@howdah/yarn-client";
import type { Allocation, Application } from "./application";
import { Outbox } from "./outbox";
import type { Want } from "./scheduling/demand";

/** A NodeManager, from its registration until it is given up. */
export class Node {
  /** What it says itself, which the masters' table or script may overrule. */
  ownRack = "";
  free: Resources;
  silentMs = 0;
  /** Why it can take no container for now. */
  problem = "";
  orders: Outbox<NodeOrder>;
  /** The oldest first. */
  readonly containers = new Set<Allocation>();
  /** Containers that it brought along and has been told to stop, by id. They take room until they have ended. */
  readonly evicted = new Map<string, Resources>();
  /** Nothing else is granted here until this one fits. */
  reservation: { application: Application; want: Want } | undefined;
  /** Set from the moment that it is excluded: how much longer its containers may run. */
  drainLeftMs: number | undefined;
  isDecommissioned = false;
  /** Of the process that registered. */
  clientId = "";
  /** Its address is not one that it gave, but the one that it called from. */
  isKnownByOrigin = false;

  constructor(
    private readonly clock: Clock,
    readonly info: NodeInfo,
    public grantKeys: RollingKeys,
  ) {
    this.free = info.capacity;
    this.orders = new Outbox(clock);
  }

  get isOpen(): boolean {
    return !this.problem && this.drainLeftMs === undefined;
  }

  get names(): WorkerNames {
    return { name: this.info.name, ...this.info.address };
  }

  /** Another process has taken over, which knows neither the grants nor the orders of the one before. */
  restart(grantKeys: RollingKeys): void {
    [this.grantKeys, this.orders, this.silentMs] = [grantKeys, new Outbox(this.clock), 0];
  }

  describe(): NodeState {
    const { info, problem, reservation } = this;
    const retirement = this.isDecommissioned ? "DECOMMISSIONED" : "DECOMMISSIONING";
    return {
      info,
      condition: this.drainLeftMs !== undefined ? retirement : problem ? "UNHEALTHY" : "RUNNING",
      problem,
      lastHeardMs: this.clock.nowMs() - this.silentMs,
      containers: this.containers.size,
      used: minus(info.capacity, this.free),
      reservation: reservation && { applicationId: reservation.application.id, resources: reservation.want.resources },
    };
  }
}
