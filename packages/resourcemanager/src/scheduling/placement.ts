import { describeResources, fitsIn } from "@howdah/yarn-client";
import type { Node } from "../node";
import type { Want } from "./demand";

export type Placement = { kind: "placed"; node: Node } | { kind: "pending"; reason: string };

/**
 * A node that was asked for, then a node of a rack that was, then any. Among equals, the one with most room.
 * An avoided node is used only if no other could ever do or, for an urgent want, if no other can now.
 */
export function place(want: Want, nodes: Node[], avoided: Set<string>, { isUrgent }: { isUrgent: boolean }): Placement {
  const { resources, countsByPlace } = want;
  const able = nodes.filter(({ problem, info }) => !problem && fitsIn(resources, info.capacity));
  const hasRoom = ({ free }: Node): boolean => fitsIn(resources, free);
  const welcome = able.filter((node) => !avoided.has(node.info.uuid) && (!isUrgent || hasRoom(node)));
  const fitting = (welcome.length > 0 ? welcome : able).filter(hasRoom);
  if (fitting.length === 0) {
    return { kind: "pending", reason: `a container of ${describeResources(resources)}: ${obstacle(nodes, able)}` };
  }
  const distance = ({ info }: Node): number =>
    countsByPlace.has(info.name) ? 0 : countsByPlace.has(info.rack) ? 1 : 2;
  const compare = (a: Node, b: Node): number =>
    distance(a) - distance(b) || b.free.vcores - a.free.vcores || b.free.memoryMb - a.free.memoryMb;
  return { kind: "placed", node: fitting.reduce((best, node) => (compare(node, best) < 0 ? node : best)) };
}

function obstacle(nodes: Node[], able: Node[]): string {
  if (nodes.length === 0) return "no NodeManager has joined the cluster";
  const ailing = nodes.find(({ problem }) => problem);
  if (able.length > 0 || !ailing) return "no NodeManager has that much free";
  return `no NodeManager can take one. On ${ailing.info.name}, ${ailing.problem}`;
}
