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
