/** Streaming's command line. */
import { basename, resolve } from "node:path";
import { javaClass } from "@howdah/config";
import {
  inputFormats,
  outputFormats,
  partitioners,
  type StreamingOptions,
  splitCommand,
} from "@howdah/mapreduce/streaming";
import { type JobOptions, splitList, takeJobOptions } from "../generic-options";
import { findName, UsageError } from "../usage";

export const streamingUsage = `Usage: mapred streaming -input PATH... -output DIRECTORY [OPTION]...

  -mapper COMMAND         Reads lines and writes key, tab, value. It runs without a shell
  -combiner COMMAND       A reducer that runs on each map's output
  -reducer COMMAND        Reads those lines, sorted by key. Or NONE, or aggregate
  -numReduceTasks N       With 0, the maps write the output
  -files A,B#NAME         Ship files, local or hdfs://, to each task's directory. Also -file and -cacheFile
  -archives A,B#NAME      The same, unpacked. Also -cacheArchive
  -cmdenv NAME=VALUE      Give the commands a variable
  -D NAME=VALUE           Set a setting. Also -jobconf, and -conf FILE
  -inputformat CLASS      ${inputFormats.join(", ")}
  -outputformat CLASS     ${outputFormats.join(", ")}
  -partitioner CLASS      ${partitioners.join(", ")}
  -lazyOutput             Leave out part files that would be empty
  -background             Do not wait for the job
  -verbose                Print the settings`;

const flagNames = ["-lazyOutput", "-background", "-verbose", "-help", "-info"] as const;
const singleNames = [
  "-output",
  "-mapper",
  "-combiner",
  "-reducer",
  "-numReduceTasks",
  "-inputformat",
  "-outputformat",
  "-partitioner",
  "-io",
] as const;
const repeatableNames = ["-input", "-file", "-cacheFile", "-cacheArchive", "-cmdenv", "-jobconf"] as const;
const jvmOnlyNames = ["-inputreader", "-mapdebug", "-reducedebug"] as const;

type Name = (typeof flagNames | typeof singleNames | typeof repeatableNames)[number];

interface StreamingCommand extends JobOptions {
  streaming: StreamingOptions;
  inputs: string[];
  output: string;
  isBackground: boolean;
  isVerbose: boolean;
}

/** Undefined if it asks for help. */
export function parseStreaming(args: string[]): StreamingCommand | undefined {
  const { rest, ...generic } = takeJobOptions(args);
  const given = collect(rest);
  if (given.has("-help") || given.has("-info")) return undefined;
  const all = (name: Name): string[] => given.get(name) ?? [];
  const one = (name: Name): string | undefined => all(name)[0];
  const output = one("-output");
  if (all("-input").length === 0) throw new UsageError("Required argument: -input <name>");
  if (output === undefined) throw new UsageError("Required argument: -output");
  if ((one("-io") ?? "text").toLowerCase() !== "text")
    throw new UsageError(`-io ${one("-io")} is not in Howdah. Only text is.`);

  const inHdfs = (list: string): string[] =>
    splitList(list).map((path) => (path.startsWith("/") ? `hdfs://${path}` : path));
  const files = [...generic.files, ...all("-file").flatMap(splitList), ...all("-cacheFile").flatMap(inHdfs)];
  const [reducer, count] = [one("-reducer"), one("-numReduceTasks")];
  const reduces = reducer?.toUpperCase() === "NONE" ? "0" : count;
  const isAggregate = reducer?.toLowerCase() === "aggregate";
  if (isAggregate && given.has("-combiner"))
    generic.warnings.push("-combiner has no effect: aggregate brings its own.");
  return {
    ...generic,
    files,
    output,
    inputs: all("-input"),
    isBackground: given.has("-background"),
    isVerbose: given.has("-verbose"),
    archives: [...generic.archives, ...all("-cacheArchive").flatMap(inHdfs)],
    assignments: [
      ...generic.assignments,
      ...all("-jobconf"),
      ...(reduces === undefined ? [] : [`mapreduce.job.reduces=${reduces}`]),
    ],
    streaming: {
      mapper: commandOf("-mapper", one("-mapper"), files),
      combiner: commandOf("-combiner", one("-combiner"), files),
      reducer: isAggregate ? "aggregate" : commandOf("-reducer", reducer, files),
      inputFormat: classOf("-inputformat", one("-inputformat"), inputFormats),
      outputFormat: classOf("-outputformat", one("-outputformat"), outputFormats),
      partitioner: classOf("-partitioner", one("-partitioner"), partitioners),
      isLazy: given.has("-lazyOutput"),
      environment: Object.fromEntries(all("-cmdenv").map(variableOf)),
    },
  };
}

function collect(args: string[]): Map<Name, string[]> {
  const given = new Map<Name, string[]>();
  let last: Name | undefined;
  const words = args.values();
  for (const word of words) {
    const spelled = word.replace(/^--/, "-");
    const name = findName<Name>([...flagNames, ...singleNames, ...repeatableNames], spelled);
    // The shell may have made many words of one pattern.
    if (!word.startsWith("-") && (last === "-input" || last === "-file")) given.get(last)?.push(word);
    else if (findName(jvmOnlyNames, spelled)) throw new UsageError(`${word} is not in Howdah.`);
    else if (!name) throw new UsageError(word.startsWith("-") ? `Unrecognized option: ${word}` : strayWord(word, last));
    else {
      last = name;
      if (given.has(name) && findName(singleNames, name)) throw new UsageError(`${name} is given twice.`);
      const value = findName(flagNames, name) ? "" : words.next().value;
      if (value === undefined) throw new UsageError(`${name} needs a value.`);
      given.set(name, [...(given.get(name) ?? []), value]);
    }
  }
  return given;
}

function strayWord(word: string, last: Name | undefined): string {
  const isCommand = last === "-mapper" || last === "-combiner" || last === "-reducer";
  return `"${word}" belongs to no option. ${isCommand ? "A command with arguments needs quotes around it." : "A list takes commas, and no spaces."}`;
}

/** A word that is the local path of a shipped file becomes the name which that has in the task's directory. */
function commandOf(option: string, command: string | undefined, files: string[]): string | undefined {
  if (command === undefined || /^org\.apache\.hadoop\.mapred\.lib\.Identity(Mapper|Reducer)$/.test(command))
    return undefined;
  const words = splitCommand(command);
  if (!words[0]) throw new UsageError(`${option} needs a command.`);
  if (/^(org|com|net)\.([a-z_]\w*\.)+[A-Z]\w*$/.test(command))
    throw new UsageError(`${option} ${command} is a Java class, and Howdah has no JVM.`);
  const shipped = files
    .filter((file) => !/#|^hdfs:/i.test(file))
    .map((file) => resolve(file.replace(/^file:(\/\/)?/, "")));
  const isShipped = (word: string): boolean =>
    /\/[^/]/.test(word) && shipped.includes(resolve(word)) && !word.includes(" ");
  const renamed = words.map((word) => (isShipped(word) && !/^\.\/[^/]+$/.test(word) ? `./${basename(word)}` : word));
  if (renamed.every((word, index) => word === words[index])) return command;
  return renamed
    .map((word) => (/^[^ "']+$/.test(word) ? word : word.includes("'") ? `"${word}"` : `'${word}'`))
    .join(" ");
}

/** The first of the known ones is the default. */
function classOf<Known extends string>(option: string, given: string | undefined, known: readonly Known[]): Known {
  const type = javaClass(...known);
  const found = given === undefined ? known[0] : type.parse(given);
  if (found) return found;
  throw new UsageError(`${option} ${given} is not in Howdah, which has no JVM. It must be ${type.allowed}.`);
}

function variableOf(assignment: string): [string, string] {
  const [, name, value = ""] = /^([^=\s]+)=(.*)$/s.exec(assignment) ?? [];
  if (name === undefined) throw new UsageError(`-cmdenv takes NAME=VALUE, but got "${assignment}".`);
  return [name, value];
}
