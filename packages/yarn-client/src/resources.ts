import type { Resources } from "@howdah/rpc/generated/yarn";

export const noResources: Resources = { memoryMb: 0, vcores: 0 };

export function plus(a: Resources, b: Resources): Resources {
  return { memoryMb: a.memoryMb + b.memoryMb, vcores: a.vcores + b.vcores };
}

export function minus(a: Resources, b: Resources): Resources {
  return { memoryMb: a.memoryMb - b.memoryMb, vcores: a.vcores - b.vcores };
}

export function fitsIn(needed: Resources, available: Resources): boolean {
  return needed.memoryMb <= available.memoryMb && needed.vcores <= available.vcores;
}

/** One amount from several, for memory and for vcores alike. */
export function combine(calculate: (...amounts: number[]) => number, ...all: Resources[]): Resources {
  return {
    memoryMb: calculate(...all.map(({ memoryMb }) => memoryMb)),
    vcores: calculate(...all.map(({ vcores }) => vcores)),
  };
}

export function times({ memoryMb, vcores }: Resources, factor: number): Resources {
  return { memoryMb: memoryMb * factor, vcores: vcores * factor };
}

/** The larger of its two fractions of the whole. What the whole has none of does not count. */
export function dominantShare(part: Resources, whole: Resources): number {
  const fraction = (own: number, all: number): number => (all > 0 ? own / all : 0);
  return Math.max(fraction(part.memoryMb, whole.memoryMb), fraction(part.vcores, whole.vcores));
}

export function describeResources({ memoryMb, vcores }: Resources): string {
  return `${Math.round(memoryMb)} MB and ${Number(vcores.toFixed(2))} vcore${vcores === 1 ? "" : "s"}`;
}

/** The place of an ask that any node satisfies. */
export const anywhere = "*";
