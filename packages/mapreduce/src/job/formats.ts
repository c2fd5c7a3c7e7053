import { HowdahError, messageOf } from "@howdah/platform";
import type { Bytes } from "./bytes";
import { type SequenceRecord, type WritableName, writableNamed } from "./writables";

/** @internal */
type Layout =
  | { kind: "lines"; delimiter?: string; linesPerMap?: number }
  | { kind: "fixedLength"; recordBytes: number }
  | { kind: "sequenceFile" }
  | { kind: "numbers" };

/** Where the current record is. */
export interface Place {
  readonly path: string;
  readonly offset: number;
}

/** One of `inputs`. */
export interface Input<Item> {
  /** @internal */
  layout: Layout;
  /** @internal */
  options: FileOptions;
  /** Gives the function that turns what is read into what `map` gets, or into undefined to skip it. */
  converter(setting: (name: string) => string | undefined): (raw: never, place: Place) => Item | undefined;
}

interface FileOptions {
  /** Give each file to a single map task, however large it is. */
  wholeFiles?: boolean;
  /** Give many small files to one map task, up to the size of a split. */
  combineFiles?: boolean;
}

interface LineOptions extends FileOptions {
  /** What ends a line, in place of LF, CRLF or CR. */
  delimiter?: string;
  /** Give each map task this many lines. */
  linesPerMap?: number;
}

function lineInput<Item>(options: LineOptions, converter: Input<Item>["converter"]): Input<Item> {
  const { delimiter, linesPerMap } = options;
  if (delimiter === "") throw new RangeError("A delimiter cannot be empty");
  if (linesPerMap !== undefined && !(Number.isInteger(linesPerMap) && linesPerMap > 0))
    throw new RangeError(`A map cannot get ${linesPerMap} lines`);
  if (linesPerMap && (options.wholeFiles || options.combineFiles))
    throw new RangeError("linesPerMap goes with neither wholeFiles nor combineFiles");
  return { layout: { kind: "lines", delimiter, linesPerMap }, options, converter };
}

function parseJsonLine<Item>(line: Bytes, { path, offset }: Place): Item | undefined {
  const text = line.toString();
  try {
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch (cause) {
    const problem = `The line at byte ${offset} of ${path} is not JSON: ${messageOf(cause)}`;
    throw new HowdahError("invalidArgument", problem, { cause });
  }
}

export const inputs = {
  /** Lines of UTF-8 text, without their LF, CRLF or CR. This is the default. */
  lines: (options: LineOptions = {}): Input<string> => lineInput(options, () => (line: Bytes) => line.toString()),

  /** The same lines, not decoded. */
  lineBytes: (options: LineOptions = {}): Input<Bytes> => lineInput(options, () => (line: Bytes) => line),

  /** Lines cut at their first separator, a tab by default. A line without one is all key. */
  keyValue: (options: LineOptions & { separator?: string } = {}): Input<{ key: string; value: string }> =>
    lineInput(options, (setting) => {
      const separator =
        options.separator || setting("mapreduce.input.keyvaluelinerecordreader.key.value.separator") || "\t";
      return (line: Bytes) => {
        const text = line.toString();
        const cut = text.indexOf(separator);
        return cut < 0
          ? { key: text, value: "" }
          : { key: text.slice(0, cut), value: text.slice(cut + separator.length) };
      };
    }),

  /** One JSON value on each line. Blank lines are skipped. */
  jsonLines: <Item = unknown>(options: LineOptions = {}): Input<Item> => lineInput(options, () => parseJsonLine<Item>),

  /** Hadoop's SequenceFile. Text is a string or, with `textAsBytes`, a Bytes as BytesWritable is. */
  sequenceFile: <Key = unknown, Value = unknown>(
    options: FileOptions & { textAsBytes?: boolean } = {},
  ): Input<{ key: Key; value: Value }> => ({
    layout: { kind: "sequenceFile" },
    options,
    converter: () => (record: SequenceRecord) => {
      const [key, value] = [record.keyType.read(record.key), record.valueType.read(record.value)];
      const decodes = ({ name }: SequenceRecord["keyType"]): boolean => name === "Text" && !options.textAsBytes;
      return {
        key: (decodes(record.keyType) ? String(key) : key) as Key,
        value: (decodes(record.valueType) ? String(value) : value) as Value,
      };
    },
  }),

  /** Binary records that all have one length. */
  fixedLength(recordBytes: number, options: FileOptions = {}): Input<Bytes> {
    if (!Number.isInteger(recordBytes) || recordBytes < 1)
      throw new RangeError(`A record cannot be ${recordBytes} bytes`);
    return { layout: { kind: "fixedLength", recordBytes }, options, converter: () => (record: Bytes) => record };
  },

  /** 0, 1, 2 and so on, for a job that generates data. It takes a count in place of input paths. */
  numbers: (): Input<number> => ({
    layout: { kind: "numbers" },
    options: {},
    converter: () => (number: number) => number,
  }),
};

/** One of `outputs`. */
export type Output =
  | { readonly format: "text" | "raw" | "jsonLines" | "none" }
  | { readonly format: "sequenceFile"; readonly key: WritableName; readonly value: WritableName };

export const outputs = {
  /** Key, tab, value, LF. This is the default. Bytes are written as they are, and objects as JSON. */
  text: (): Output => ({ format: "text" }),
  /** Key, then value, with nothing between or after them. */
  raw: (): Output => ({ format: "raw" }),
  /** A line of JSON for each record: `{"key":...,"value":...}`, or the one of the two that is given. */
  jsonLines: (): Output => ({ format: "jsonLines" }),
  /** Hadoop's SequenceFile, with the classes that Hadoop will read the keys and the values as. */
  sequenceFile: ({ key = "Text", value = "Text" }: { key?: WritableName; value?: WritableName } = {}): Output => ({
    format: "sequenceFile",
    key: writableNamed(key).name,
    value: writableNamed(value).name,
  }),
  /** No part files, for a job that has only named outputs or counters. */
  none: (): Output => ({ format: "none" }),
};
