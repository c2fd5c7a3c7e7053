import { defineJob, inputs, outputs, runJob, types } from "howdah";
import { refuse, wholeNumber } from "../arguments";

/** Java gives its flags at the start of the pattern, as in (?i). */
function compile(pattern: string): RegExp {
  const [, flags = "", source = ""] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(pattern) ?? [];
  // Without Unicode mode, JavaScript would take these for plain letters.
  const javaOnly = /(?<!\\)(?:\\\\)*(\\[AzZQhHRG])/.exec(source)?.[1];
  if (javaOnly) refuse(`The pattern has Java's ${javaOnly}, and patterns here are JavaScript's.`);
  try {
    return new RegExp(source, `g${flags}${/\\[pP]\{/.test(source) ? "u" : ""}`);
  } catch (error) {
    return refuse(`${(error as Error).message}. Patterns here are JavaScript's.`);
  }
}

export const search = defineJob({
  output: outputs.sequenceFile({ key: "Text", value: "LongWritable" }),
  key: types.text,
  value: types.integer,
  mapper(emit, task) {
    const [pattern, group] = [
      compile(decodeURIComponent(task.setting("grep.pattern") ?? "")),
      Number(task.setting("grep.group")),
    ];
    return {
      map(line) {
        for (const match of line.matchAll(pattern)) if (match[group] !== undefined) emit(match[group], 1);
      },
    };
  },
  combine: (a, b) => a + b,
});

export const rank = defineJob({
  input: inputs.sequenceFile<string, number>(),
  key: types.tuple(types.descending(types.integer), types.text),
  value: types.integer,
  map: ({ key, value }, emit) => emit([value, key], 0),
  partitioner: () => () => 0,
  reduce: ([count, match], _, emit) => emit(count, match),
  settings: { "mapreduce.job.reduces": 1 },
});

export default async function grep([input = "", output, pattern = "", group = "0", extra]: string[]): Promise<void> {
  if (extra !== undefined) refuse(`"${extra}" is one argument too many.`);
  const { source, flags } = compile(pattern);
  const groups = (new RegExp(`${source}|`, flags).exec("")?.length ?? 1) - 1;
  if (wholeNumber("The group", group, 0) > groups) refuse(`The pattern has no group ${group}.`);
  // Encoded, so that nothing in it is taken for a setting's variable.
  await runJob([search, rank], {
    input,
    output,
    settings: { "grep.pattern": encodeURIComponent(pattern), "grep.group": group },
  });
}
