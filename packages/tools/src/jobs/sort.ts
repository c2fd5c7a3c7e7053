import {
  Bytes,
  defineJob,
  type Input,
  inputs,
  jobFromSettings,
  outputs,
  partitionOf,
  type RecordType,
  runJob,
  types,
  type WritableName,
} from "howdah";
import { parseArguments, refuse, wholeNumber } from "../arguments";
import { countUpTo, cutsOf } from "../total-order";

type Key = Bytes | number;

const typesByClass: Partial<Record<WritableName, RecordType<unknown>>> = {
  BytesWritable: types.bytes,
  Text: types.bytes,
  FloatWritable: types.float,
  DoubleWritable: types.float,
  IntWritable: types.integer,
  LongWritable: types.integer,
  VIntWritable: types.integer,
  VLongWritable: types.integer,
};

const compare = (a: Key, b: Key): number => (a instanceof Bytes ? a.compare(b as Bytes) : a - (b as number));

export const sorter = jobFromSettings((setting) => {
  const [keyClass, valueClass] = [setting("sort.key") as WritableName, setting("sort.value") as WritableName];
  const samples = Number(setting("sort.samples"));
  const isText = setting("sort.input") === "KeyValueTextInputFormat";
  const separator = setting("mapreduce.input.keyvaluelinerecordreader.key.value.separator") ?? "\t";
  const pairOf = (record: unknown): { key: Key; value: unknown } => {
    if (!(record instanceof Bytes)) return record as { key: Key; value: unknown };
    const cut = record.asBuffer().indexOf(separator);
    return cut < 0
      ? { key: record, value: new Bytes() }
      : { key: record.slice(0, cut), value: record.slice(cut + Buffer.byteLength(separator)) };
  };
  return defineJob({
    name: "sorter",
    input: (isText ? inputs.lineBytes() : inputs.sequenceFile({ textAsBytes: true })) as Input<unknown>,
    output:
      setting("sort.output") === "TextOutputFormat"
        ? outputs.text()
        : outputs.sequenceFile({ key: keyClass, value: valueClass }),
    key: typesByClass[keyClass] as RecordType<Key>,
    value: typesByClass[valueClass] ?? types.json(),

    /** The keys at which one reducer's share ends and the next begins. Bytes are in hex. */
    async prepare({ reduces, sample }): Promise<(string | number)[]> {
      const kept = (key: Key): Key => (key instanceof Bytes ? key.copy() : key);
      const keys = (await sample(samples, (record) => kept(pairOf(record).key))).sort(compare);
      return cutsOf(keys, reduces).map((key) => (key instanceof Bytes ? key.toString("hex") : key));
    },
    map(record, emit) {
      const { key, value } = pairOf(record);
      emit(key, value);
    },
    partitioner({ shared, reduces }) {
      const cuts = shared.map((cut) => (typeof cut === "string" ? Bytes.from(Buffer.from(cut, "hex")) : cut));
      if (samples > 0) return (key) => countUpTo(cuts, key, compare);
      return (key) => (key instanceof Bytes ? partitionOf(key, reduces) : (key & 0x7fffffff) % reduces);
    },
  });
});

export default async function sort(args: string[]): Promise<void> {
  const arities = { "-r": 1, "-inFormat": 1, "-outFormat": 1, "-outKey": 1, "-outValue": 1, "-totalOrder": 3 };
  const {
    options,
    operands: [input = "", output],
  } = parseArguments(args, arities, 2);
  const classOf = (option: keyof typeof arities, known: string[]): string => {
    const name = options[option]?.[0]?.split(".").at(-1) ?? (known[0] as string);
    return known.includes(name) ? name : refuse(`${option} must be one of ${known.join(", ")}.`);
  };
  const totalOrder = options["-totalOrder"];
  if (totalOrder)
    console.error(
      "Warning: of -totalOrder, only the number of samples counts. They come from the heads of up to ten splits.",
    );
  const settings = {
    "sort.input": classOf("-inFormat", ["SequenceFileInputFormat", "KeyValueTextInputFormat"]),
    "sort.output": classOf("-outFormat", ["SequenceFileOutputFormat", "TextOutputFormat"]),
    "sort.key": classOf("-outKey", Object.keys(typesByClass)),
    "sort.value": classOf("-outValue", [...Object.keys(typesByClass), "BooleanWritable", "NullWritable"]),
    "sort.samples": totalOrder ? wholeNumber("The number of samples", totalOrder[1], 1) : 0,
    ...(options["-r"] && { "mapreduce.job.reduces": wholeNumber("-r", options["-r"][0], 0) }),
  };
  await runJob(sorter, { input, output, settings });
}
