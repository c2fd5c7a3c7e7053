import { distance } from "fastest-levenshtein";

/** A mistake in the command line itself. It is answered with the usage line. */
export class UsageError extends Error {}

// Java's -1.
export const usageExitCode = 255;

/** The name as it is spelled among those known, whatever its letter case. */
export function findName<Name extends string>(known: Iterable<Name>, word: string): Name | undefined {
  return [...known].find((name) => name.toLowerCase() === word.toLowerCase());
}

export function asksForHelp(word = ""): boolean {
  return /^--?(h|help)$/i.test(word);
}

/** The known name that a mistyped word is at most a letter or two from. */
export function nearestName(known: Iterable<string>, word: string): string | undefined {
  const distanceTo = (name: string): number => distance(name.toLowerCase(), word.toLowerCase());
  const [nearest] = [...known].sort((a, b) => distanceTo(a) - distanceTo(b));
  return nearest && distanceTo(nearest) <= Math.min(2, word.length / 3) ? nearest : undefined;
}
