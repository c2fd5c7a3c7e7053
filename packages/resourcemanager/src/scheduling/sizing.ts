import { HowdahError } from "@howdah/platform";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { describeResources, fitsIn } from "@howdah/yarn-client";
import type { Node } from "../node";

export interface SizeLimits {
  minMb: number;
  maxMb: number;
}

/** The size that a request is rounded up to. One that could never be granted is refused; with no nodes, only by its limit. */
export function containerSize(asked: Resources, { minMb, maxMb }: SizeLimits, nodes: Node[]): Resources {
  const refuse = (problem: string): never => {
    throw new HowdahError(
      "invalidArgument",
      `A container of ${describeResources(asked)} cannot be granted: ${problem}.`,
    );
  };
  if (asked.memoryMb > maxMb) refuse(`yarn.scheduler.maximum-allocation-mb is ${maxMb}`);
  const memoryMb = Math.min(maxMb, Math.max(1, Math.ceil(asked.memoryMb / minMb)) * minMb);
  const size = { memoryMb, vcores: Math.max(1, asked.vcores) };
  if (nodes.some(({ info }) => fitsIn(size, info.capacity))) return size;
  const [largest] = nodes.map(({ info }) => info.capacity).sort((a, b) => b.memoryMb - a.memoryMb);
  return largest ? refuse(`the largest NodeManager has ${describeResources(largest)}`) : size;
}
