import { type Configuration, type Roster, settings } from "@howdah/config";
import { Changes, Events, type Platform } from "@howdah/platform";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { Ledger } from "../ledger";
import type { Namespace } from "../namespace/namespace";
import { Balancing } from "./balancing";
import { BlockMap } from "./block-map";
import { DataNodes } from "./data-nodes";
import { Leases } from "./leases";
import { Placement } from "./placement";
import { Reclaimer } from "./reclaimer";
import { Repair } from "./repair";
import { Retirement } from "./retirement";
import { SafeMode, type SafeModeMemory } from "./safe-mode";

/** What the NameNode learns from DataNodes and writers while it runs. */
export interface Cluster {
  identity: ClusterIdentity;
  dataNodes: DataNodes;
  blockMap: BlockMap;
  placement: Placement;
  repair: Repair;
  roster: Roster;
  retirement: Retirement;
  reclaimer: Reclaimer;
  balancing: Balancing;
  leases: Leases;
  safeMode: SafeMode;
  events: Events;
  /** Announced when a DataNode joins or reports. */
  reports: Changes;
  /** Announced when there may be new orders for a DataNode. */
  orders: Changes;
}

interface ClusterParts {
  identity: ClusterIdentity;
  namespace: Namespace;
  ledger: Ledger;
  safeModeMemory: SafeModeMemory;
  roster: Roster;
}

export function createCluster(
  { clock, random, log }: Platform,
  config: Configuration,
  { identity, namespace, ledger, safeModeMemory, roster }: ClusterParts,
): Cluster {
  const heartbeatMs = config.get(settings.heartbeatIntervalMs);
  const dataNodes = new DataNodes(clock, {
    staleMs: Math.max(config.get(settings.staleIntervalMs), 3 * heartbeatMs),
    deadMs: 2 * config.get(settings.recheckIntervalMs) + 10 * heartbeatMs,
  });
  const events = new Events(clock, log);
  const orders = new Changes(clock);
  let isAnnouncing = false;
  // Later, so that a heartbeat never takes orders from the middle of a transaction.
  const onOrder = (): void => {
    if (isAnnouncing) return;
    isAnnouncing = true;
    clock.soon(() => {
      isAnnouncing = false;
      orders.announce();
    });
  };

  const blockMap = new BlockMap(clock, namespace, dataNodes, events);
  const placement = new Placement(dataNodes, random);
  const shared = { clock, log, events, namespace, dataNodes, blockMap };
  const repair = new Repair({
    ...shared,
    placement,
    maxCopiesPerNode: config.get(settings.maxCopiesPerNode),
    copyTimeoutMs: config.get(settings.copyTimeoutMs),
  });
  const leases = new Leases({
    ...shared,
    ledger,
    onOrder,
    hardLimitMs: config.get(settings.leaseHardLimitMs),
    // Its two steps may each wait for a silent node.
    recoveryTimeoutMs: 3 * config.get(settings.socketTimeoutMs),
  });
  const safeMode = new SafeMode({
    ...shared,
    memory: safeModeMemory,
    threshold: config.get(settings.safeModeThreshold),
    extensionMs: config.get(settings.safeModeExtensionMs),
  });
  namespace.observer = blockMap;
  blockMap.onReplicas = (block) => repair.consider(block);
  blockMap.onOrder = onOrder;
  const reports = new Changes(clock);
  const retirement = new Retirement({ ...shared, repair, roster });
  const balancing = new Balancing({ ...shared, repair, bytesPerSecond: config.get(settings.balancerBandwidth) });
  return {
    identity,
    dataNodes,
    blockMap,
    placement,
    repair,
    roster,
    retirement,
    reclaimer: new Reclaimer({ clock, namespace, ledger, safeMode, onOrder }),
    balancing,
    leases,
    safeMode,
    events,
    reports,
    orders,
  };
}
