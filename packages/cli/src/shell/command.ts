import { findName, UsageError } from "../usage";
import type { Shell } from "./shell";

/** The options that were given, each with its value if it takes one. */
export type Flags = ReadonlyMap<string, string>;

export interface ShellCommand {
  /** What follows the options in the usage line. */
  operands: string;
  about: string;
  /** The letters or words that may follow a dash. `t <count>` takes a value, `t [<type>]` may, and `p[topax]` joins it. */
  flags: string[];
  count: { min: number; max?: number };
  /** Words with a dash are operands like any other. */
  takesOwnOptions?: boolean;
  run(shell: Shell, operands: string[], flags: Flags): Promise<void>;
}

/** Options come first. Single letters may share a dash, as in -rf. */
export function parseArguments(
  { flags: forms, count, takesOwnOptions }: ShellCommand,
  args: string[],
): { flags: Flags; operands: string[] } {
  const known = new Map(forms.map((form) => /^([\w-]+)(.*)$/.exec(form)?.slice(1) as [name: string, value: string]));
  const { min, max = Number.POSITIVE_INFINITY } = count;
  const [flags, operands] = [new Map<string, string>(), [...args]];
  const takeValue = (flag: string): string => {
    const form = known.get(flag) ?? "";
    const isWanted =
      form.startsWith(" <") || (form.startsWith(" [") && operands.length > min && !operands[0]?.startsWith("-"));
    const value = isWanted ? operands.shift() : "";
    if (value === undefined) throw new UsageError(`-${flag} needs a value`);
    return value;
  };
  while (!takesOwnOptions && /^-./.test(operands[0] ?? "")) {
    const option = (operands.shift() as string).slice(1);
    if (option === "-") break;
    const [first = "", ...joined] = option;
    const letters = known.get(first) ?? "";
    if (letters.startsWith("[") && joined.every((letter) => letters.includes(letter))) {
      flags.set(first, joined.join(""));
      continue;
    }
    // A letter's case has a meaning, as in -r and -R. A word's has none.
    const whole = option.length > 1 && findName(known.keys(), option);
    const given = whole ? [whole] : [...option];
    if (!given.every((flag) => known.has(flag)))
      throw new UsageError(`Illegal option -${option}${/^(D|fs$)/.test(option) ? ". It goes before the command" : ""}`);
    for (const flag of given) flags.set(flag, takeValue(flag));
  }
  if (operands.length < min) throw new UsageError(`Not enough arguments: expected ${min} but got ${operands.length}`);
  if (operands.length > max) throw new UsageError(`Too many arguments: expected ${max} but got ${operands.length}`);
  return { flags, operands };
}

export function wholeNumber(flags: Flags, flag: string, usual: number): number {
  const text = flags.get(flag) ?? String(usual);
  if (/^0*[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new UsageError(`-${flag} must be a whole number from 1, not ${text}`);
}

/** With one operand, the destination is the current directory. */
export function sourcesAndDestination(operands: string[]): [sources: string[], destination: string] {
  return operands.length > 1 ? [operands.slice(0, -1), operands.at(-1) as string] : [operands, "."];
}
