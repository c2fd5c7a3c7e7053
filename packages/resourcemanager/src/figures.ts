import type { Figures } from "@howdah/platform";
import type { NodeState } from "@howdah/rpc/generated/resourcemanager";
import type { Parts } from "./parts";

const megabyte = 2 ** 20;

export function figuresOf({ cluster, applications: { outcomes } }: Parts): Figures {
  const { root, queues, applications } = cluster.allocator.standings();
  const [nodes, capacity] = [cluster.describeNodes(), cluster.capacity];
  const nodesThatAre = (wanted: NodeState["condition"]): number =>
    nodes.filter(({ condition }) => condition === wanted).length;
  const byQueue = (figure: "used" | "guarantee"): Record<string, number> =>
    Object.fromEntries([...queues].map(([path, queue]) => [path, queue[figure].memoryMb * megabyte]));
  return {
    resourcemanager_active_nodes: nodesThatAre("RUNNING"),
    resourcemanager_unhealthy_nodes: nodesThatAre("UNHEALTHY"),
    resourcemanager_lost_nodes: nodesThatAre("LOST"),
    resourcemanager_decommissioned_nodes: nodesThatAre("DECOMMISSIONED"),
    resourcemanager_used_memory_bytes: root.used.memoryMb * megabyte,
    resourcemanager_free_memory_bytes: (capacity.memoryMb - root.used.memoryMb) * megabyte,
    resourcemanager_pending_memory_bytes: root.pending.memoryMb * megabyte,
    resourcemanager_used_vcores: root.used.vcores,
    resourcemanager_free_vcores: capacity.vcores - root.used.vcores,
    resourcemanager_containers: nodes.reduce((sum, { containers }) => sum + containers, 0),
    resourcemanager_waiting_applications: applications.length - root.running,
    resourcemanager_running_applications: root.running,
    resourcemanager_succeeded_applications_total: outcomes.succeeded,
    resourcemanager_failed_applications_total: outcomes.failed,
    resourcemanager_killed_applications_total: outcomes.killed,
    resourcemanager_queue_used_memory_bytes: byQueue("used"),
    resourcemanager_queue_guaranteed_memory_bytes: byQueue("guarantee"),
  };
}
