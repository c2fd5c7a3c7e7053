/** KeyFieldBasedPartitioner and KeyFieldBasedComparator, whose options are like those of `sort`. */
import { type Configuration, type Setting, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import { Bytes } from "../job";
import { hadoopHash, partitionOfHash } from "../job/hashing";
import { positionOf } from "../job/writing";
import type { KeyOrder } from "../sorting/ordering";

/** Fields and characters count from 1. An end of 0 means the end of the key, or of the field. */
interface KeyRange {
  startField: number;
  startCharacter: number;
  endField: number;
  endCharacter: number;
  isNumeric: boolean;
  isReversed: boolean;
}

function parseRanges(options: string, { name }: Setting<string>): KeyRange[] {
  const words = options.replace(/-k\s+/g, "-k").match(/\S+/g) ?? [];
  const isFlags = (word: string): boolean => /^-[nr]+$/.test(word);
  const commonFlags = words.filter(isFlags).join();
  const keys = words.filter((word) => !isFlags(word));
  return (keys.length === 0 && commonFlags ? ["-k1"] : keys).map((word) => {
    const match = /^-k([1-9]\d*)(?:\.([1-9]\d*))?[nr]*(?:,(\d+)(?:\.(\d+))?[nr]*)?$/.exec(word);
    if (!match)
      throw new HowdahError(
        "badSetting",
        `${name} has "${word}", but it takes -n, -r and keys such as -k2, -k1,2 or -k2.3,2nr.`,
      );
    const [, startField, startCharacter = 1, endField = 0, endCharacter = 0] = match;
    const flags = /[nr]/.test(word) ? word : commonFlags;
    return {
      startField: Number(startField),
      startCharacter: Number(startCharacter),
      endField: Number(endField),
      endCharacter: Number(endCharacter),
      isNumeric: flags.includes("n"),
      isReversed: flags.includes("r"),
    };
  });
}

/** Undefined if the key has nothing at the range's start. */
function pick(key: Bytes, separator: Bytes, range: KeyRange, into: Bytes): Bytes | undefined {
  const startOf = (field: number): number => {
    let position = key.start;
    for (let skipped = 1; skipped < field && position <= key.end; skipped++)
      position = positionOf(separator, key, position) + separator.length;
    return position;
  };
  const start = startOf(range.startField) + range.startCharacter - 1;
  if (start >= key.end) return undefined;
  const last = range.endField === 0 ? key.end : startOf(range.endField);
  const end = range.endCharacter === 0 ? positionOf(separator, key, last) : last + range.endCharacter;
  return into.pointAt(key, start, Math.max(start, Math.min(end, key.end)));
}

export function keyFieldPartitioner(config: Configuration, reduces: number): (key: Bytes) => number {
  const fields = config.get(settings.partitionerFields);
  const ranges = parseRanges(
    fields ? `-k1,${fields}` : config.get(settings.partitionerOptions),
    settings.partitionerOptions,
  );
  const [separator, part] = [Bytes.from(config.get(settings.keyFieldSeparator)), new Bytes()];
  if (ranges.length === 0) return (key) => partitionOfHash(javaStringHash(key.toString()), reduces);
  return (key) => {
    let hash = 0;
    for (const range of ranges) if (pick(key, separator, range, part)) hash = hadoopHash(part, hash);
    return partitionOfHash(hash, reduces);
  };
}

function javaStringHash(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}

/** A parsed key has a string for each range, and the strings compare as the ranges should. */
export function keyFieldOrder(config: Configuration): KeyOrder<string[]> | undefined {
  const ranges = parseRanges(config.get(settings.comparatorOptions), settings.comparatorOptions);
  const [separator, part] = [Bytes.from(config.get(settings.keyFieldSeparator)), new Bytes()];
  if (ranges.length === 0) return undefined;
  return {
    parse: (key) =>
      ranges.map((range) => {
        const text = pick(key, separator, range, part)?.toString("latin1");
        // A missing field comes before even an empty one.
        return text === undefined ? "" : range.isNumeric ? sortableNumber(text) : `+${text}`;
      }),
    compare(a, b) {
      for (let index = 0; index < a.length; index++) {
        const [first, second] = [a[index] as string, b[index] as string];
        if (first !== second) return first < second === ranges[index]?.isReversed ? 1 : -1;
      }
      return 0;
    },
  };
}

/** As `sort -n` reads it: a decimal of any length at the start, or else 0. */
function sortableNumber(text: string): string {
  const [, sign, whole = "", fraction = ""] = /^ *(-?)0*(\d*)(?:\.(\d*[1-9])?)?/.exec(text) as RegExpExecArray;
  const digits = whole + fraction;
  if (digits === "") return "1";
  if (!sign) return `2${String.fromCharCode(whole.length)}${digits}`;
  return `0${String.fromCharCode(0xffff - whole.length)}${digits.replace(/\d/g, (digit) => String(9 - Number(digit)))}~`;
}
