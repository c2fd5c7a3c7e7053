/** `-reducer aggregate`: each key starts with the name of a function and a colon, as in LongValueSum:apples. */
import { HowdahError, javaDouble } from "@howdah/platform";
import { Bytes, type Reducer, type Write } from "../job";

/** Values are latin1 strings, which keep any bytes and sort as they do. */
interface Aggregator {
  /** Fewer values with the same result. */
  combine(values: Iterable<string>): string[];
  report(values: Iterable<string>): string;
}

function folding<T>(parse: (text: string) => T, fold: (a: T, b: T) => T, print: (total: T) => string): Aggregator {
  const report = (values: Iterable<string>): string => {
    let total: T | undefined;
    for (const value of values) total = total === undefined ? parse(value) : fold(total, parse(value));
    return print(total as T);
  };
  return { combine: (values) => [report(values)], report };
}

function notA(kind: string, text: string): never {
  throw new HowdahError(
    "invalidArgument",
    `aggregate needs ${kind} as a value, but got ${JSON.stringify(text.slice(0, 50))}.`,
  );
}

const long = (text: string): bigint => (/^\s*[+-]?\d+\s*$/.test(text) ? BigInt(text) : notA("a whole number", text));
const double = (text: string): number =>
  text.trim() === "NaN" || (text.trim() !== "" && !Number.isNaN(Number(text))) ? Number(text) : notA("a number", text);
const larger = <T>(a: T, b: T): T => (b > a ? b : a);
const smaller = <T>(a: T, b: T): T => (b < a ? b : a);

/** A value may end with a tab and how often it occurred. */
function tally(values: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) {
    const cut = value.lastIndexOf("\t");
    const [item, count] = cut < 0 ? [value, 1] : [value.slice(0, cut), Number(long(value.slice(cut + 1)))];
    counts.set(item, (counts.get(item) ?? 0) + count);
  }
  return counts;
}

/** Of how often each value occurs: the number of values, then the least, median, most, mean and deviation. */
function histogram(values: Iterable<string>): string {
  const counts = [...tally(values).values()].sort((a, b) => a - b);
  const mean = counts.reduce((sum, count) => sum + count) / counts.length;
  const deviation = Math.sqrt(counts.reduce((sum, count) => sum + (count - mean) * (count - mean), 0) / counts.length);
  return [
    counts.length,
    counts[0],
    counts[counts.length >> 1],
    counts.at(-1),
    javaDouble(mean),
    javaDouble(deviation),
  ].join("\t");
}

const aggregators = new Map<string, Aggregator>(
  Object.entries({
    LongValueSum: folding(long, (a, b) => a + b, String),
    LongValueMax: folding(long, larger, String),
    LongValueMin: folding(long, smaller, String),
    DoubleValueSum: folding(double, (a, b) => a + b, javaDouble),
    StringValueMax: folding(String, larger, String),
    StringValueMin: folding(String, smaller, String),
    UniqValueCount: { combine: (values) => [...new Set(values)], report: (values) => String(new Set(values).size) },
    ValueHistogram: { combine: (values) => [...tally(values)].map((pair) => pair.join("\t")), report: histogram },
  } satisfies Record<string, Aggregator>),
);

function* texts(values: Iterable<Bytes>): Generator<string> {
  for (const value of values) yield value.toString("latin1");
}

export function aggregate(emit: Write, { isFinal }: { isFinal: boolean }): Reducer<Bytes, Bytes> {
  const bytesOf = (text: string): Bytes => Bytes.from(Buffer.from(text, "latin1"));
  return {
    reduce(key, values) {
      const colon = key.asBuffer().indexOf(":");
      const aggregator = aggregators.get(key.slice(0, Math.max(0, colon)).toString());
      if (!aggregator) {
        const known = [...aggregators.keys()].join(", ");
        const problem = `a key such as LongValueSum:apples, but got ${JSON.stringify(key.toString().slice(0, 50))}`;
        throw new HowdahError("invalidArgument", `aggregate needs ${problem}. Its functions are ${known}.`);
      }
      if (isFinal) emit(key.slice(colon + 1), bytesOf(aggregator.report(texts(values))));
      else for (const value of aggregator.combine(texts(values))) emit(key, bytesOf(value));
    },
  };
}
