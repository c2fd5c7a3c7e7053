/** The options that Hadoop gives to every tool. */
import { HowdahError } from "@howdah/platform";
import { findName } from "./usage";

export interface JobOptions {
  assignments: string[];
  /** Files like a site file, which -D beats. */
  confFiles: string[];
  files: string[];
  archives: string[];
  warnings: string[];
}

/** Takes out the `-D name=value`, `-Dname=value` and `-fs URI` that lead the arguments. */
export function takeSettings(args: string[]): { assignments: string[]; rest: string[] } {
  const [rest, assignments] = [[...args], [] as string[]];
  while (rest[0] === "-fs" || rest[0]?.startsWith("-D")) {
    const word = rest.shift() as string;
    assignments.push(word === "-fs" ? `fs.defaultFS=${rest.shift() ?? ""}` : word.slice(2) || (rest.shift() ?? ""));
  }
  return { assignments, rest };
}

/** The other way: the words that pass assignments on to another command. */
export function settingOptions(assignments: string[]): string[] {
  return assignments.flatMap((assignment) => ["-D", assignment]);
}

const local = "mapreduce.framework.name=local";

const jobOptions = {
  "-D": ({ assignments }, value) =>
    assignments.push(/^fs\.default(FS|\.name)=(file:\/*|local)$/i.test(value) ? local : value),
  "-fs": ({ assignments }, uri) => assignments.push(/^(file:\/*|local)$/i.test(uri) ? local : `fs.defaultFS=${uri}`),
  "-jt": ({ assignments }, address) =>
    assignments.push(address === "local" ? local : `yarn.resourcemanager.address=${address}`),
  "-conf": ({ confFiles }, file) => confFiles.push(file),
  "-files": ({ files }, list) => files.push(...splitList(list)),
  "-archives": ({ archives }, list) => archives.push(...splitList(list)),
  "-libjars": ({ warnings }) => warnings.push("-libjars only suits a JVM and has no effect."),
} satisfies Record<string, (options: JobOptions, value: string) => unknown>;

export function splitList(list: string): string[] {
  return list
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

/** Takes a job's generic options out from anywhere among the arguments, up to a `--`. */
export function takeJobOptions(args: string[]): JobOptions & { rest: string[] } {
  const options: JobOptions = { assignments: [], confFiles: [], files: [], archives: [], warnings: [] };
  const rest: string[] = [];
  const words = args.values();
  for (const word of words) {
    const name =
      word === "-d"
        ? undefined
        : findName(Object.keys(jobOptions) as (keyof typeof jobOptions)[], word.replace(/^--/, "-"));
    if (word === "--") rest.push(...words);
    else if (name) {
      const { value } = words.next();
      if (value === undefined) throw new HowdahError("invalidArgument", `${word} needs a value.`);
      jobOptions[name](options, value);
    } else if (/^-D.*=/.test(word)) jobOptions["-D"](options, word.slice(2));
    else rest.push(word);
  }
  return { ...options, rest };
}
