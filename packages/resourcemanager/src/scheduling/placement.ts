/** Where a container goes. It is the same under every scheduler. */
import type { Resources } from "@howdah/rpc/generated/yarn";
import { anywhere, describeResources, fitsIn } from "@howdah/yarn-client";
import type { Attempt } from "../application";
import type { Node } from "../node";
import type { Want } from "./demand";

export type Placement =
  | { kind: "placed"; node: Node }
  /** @param able The nodes on which it would go, if they had room. */
  | { kind: "noRoom"; reason: string; able: Node[] }
  | { kind: "holdingOut"; reason: string };

/** The nodes during one run of the allocator, in which their room only shrinks. */
export class Supply {
  readonly notFull: Node[];
  private readonly bySize = new Map<string, Node[]>();

  constructor(readonly nodes: Node[]) {
    this.notFull = nodes.filter(({ free, isOpen }) => free.vcores > 0 && free.memoryMb > 0 && isOpen);
  }

  largeEnoughFor(size: Resources): Node[] {
    const key = `${size.memoryMb} ${size.vcores}`;
    const found =
      this.bySize.get(key) ?? this.nodes.filter(({ isOpen, info }) => isOpen && fitsIn(size, info.capacity));
    this.bySize.set(key, found);
    return found;
  }
}

/**
 * A node that was asked for, then a node of a rack that was, then any. Among equals, the one with most room.
 * An avoided node is used only if no other could ever do or, for a master, if no other can now.
 * @param delaysMs How long it holds out for such a node, and then for such a rack.
 */
export function place(
  want: Want,
  attempt: Attempt,
  supply: Supply,
  delaysMs: { node: number; rack: number },
): Placement {
  const { resources, countsByPlace } = want;
  const isIndifferent = countsByPlace.size === 1;
  const distance = ({ info }: Node): number =>
    isIndifferent ? 2 : countsByPlace.has(info.name) ? 0 : countsByPlace.has(info.rack) ? 1 : 2;
  const { nodes } = supply;
  const allowed = (some: Node[]): Node[] => (want.isStrict ? some.filter((node) => distance(node) < 2) : some);
  const able = allowed(supply.largeEnoughFor(resources));
  const hasRoom = ({ free, reservation }: Node): boolean =>
    fitsIn(resources, free) && (reservation?.want ?? want) === want;
  const isWelcome = (node: Node): boolean =>
    !attempt.avoidedNodes.has(node.info.uuid) && (attempt.master !== undefined || hasRoom(node));
  const welcome = attempt.avoidedNodes.size > 0 ? able.filter(isWelcome) : [];
  const candidates = welcome.length > 0 ? welcome : able;
  const fitting = (welcome.length > 0 ? welcome : allowed(supply.notFull)).filter(hasRoom);
  const subject = `a container of ${describeResources(resources)}`;
  if (fitting.length === 0)
    return { kind: "noRoom", reason: `${subject}: ${obstacle(want, nodes, allowed(nodes), able)}`, able: candidates };

  const compare = (a: Node, b: Node): number =>
    distance(a) - distance(b) || b.free.vcores - a.free.vcores || b.free.memoryMb - a.free.memoryMb;
  const node = fitting.reduce((best, each) => (compare(each, best) < 0 ? each : best));
  // Nothing is gained by waiting for a place that has no NodeManager, as beside compute-only workers.
  const nearest = isIndifferent ? 2 : candidates.reduce((least, each) => Math.min(least, distance(each)), 2);
  const patienceMs =
    (nearest === 0 && distance(node) > 0 ? delaysMs.node : 0) +
    (nearest < 2 && distance(node) === 2 ? delaysMs.rack : 0);
  return want.heldOutMs < patienceMs
    ? { kind: "holdingOut", reason: `${subject} near its data` }
    : { kind: "placed", node };
}

function obstacle({ resources, countsByPlace, isStrict }: Want, nodes: Node[], allowed: Node[], able: Node[]): string {
  if (nodes.length === 0) return "no NodeManager has joined the cluster";
  const where = isStrict ? ` at ${[...countsByPlace.keys()].filter((name) => name !== anywhere).join(" or ")}` : "";
  if (allowed.length === 0) return `there is no NodeManager${where}`;
  const kept = able.find(({ free, reservation }) => reservation && fitsIn(resources, free));
  if (kept) return `the room on ${kept.info.name} is reserved for ${kept.reservation?.application.id}`;
  const closed = allowed.find(({ isOpen }) => !isOpen);
  if (able.length > 0 || !closed) return `no NodeManager${where} has that much free`;
  return `no NodeManager${where} can take one. On ${closed.info.name}, ${closed.problem || "decommissioning has begun"}`;
}
