/** What most subcommands of `hdfs`, `yarn` and `mapred` share: options that are words, in any order and letter case. */
import { explain } from "@howdah/platform";
import { findName, UsageError } from "../usage";

export interface Tool {
  /** Each way to call it, with what that does. */
  forms: [usage: string, about: string][];
  /** Hadoop's tools do not agree on one. */
  failureExitCode: number;
  run(args: string[], assignments: string[]): Promise<number>;
}

export async function runTool(name: string, tool: Tool, args: string[], assignments: string[]): Promise<number> {
  const forms = tool.forms.map(([usage, about]) => `  ${name} ${usage}`.trimEnd().concat(`\n      ${about}`));
  const usage = `Usage (-D name=value and -fs URI go first):\n${forms.join("\n")}`;
  if (args.some((word) => /^--?(h|help)$/i.test(word))) {
    console.log(usage);
    return 0;
  }
  try {
    return await tool.run(args, assignments);
  } catch (error) {
    console.error(
      `${name.split(" ").at(-1)}: ${error instanceof UsageError ? `${error.message}\n${usage}` : explain(error)}`,
    );
    return tool.failureExitCode;
  }
}

interface Syntax<Flag, Valued> {
  flags?: readonly Flag[];
  /** The options that take the next word. */
  valued?: readonly Valued[];
  maxOperands?: number;
}

export function parseOptions<const Flag extends string = never, const Valued extends string = never>(
  args: string[],
  { flags: knownFlags = [], valued = [], maxOperands = 0 }: Syntax<Flag, Valued>,
): { flags: Set<Flag>; values: Partial<Record<Valued, string>>; operands: string[] } {
  const [flags, operands] = [new Set<Flag>(), [] as string[]];
  const values: Partial<Record<Valued, string>> = {};
  const words = args.values();
  for (const word of words) {
    const [flag, option] = [findName(knownFlags, word), findName(valued, word)];
    if (flag) flags.add(flag);
    else if (option) {
      const { value } = words.next();
      if (!value || value.startsWith("-")) throw new UsageError(`${option} needs a value`);
      values[option] = value;
    } else if (word.startsWith("-")) throw new UsageError(`Illegal option ${word}`);
    else if (operands.push(word) > maxOperands) throw new UsageError(`Too many arguments: ${word}`);
  }
  return { flags, values, operands };
}
