import { Configuration } from "@howdah/config";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Bytes } from "../job";
import { splitCommand } from "./command";
import { keyFieldOrder, keyFieldPartitioner } from "./key-fields";

const hashOf = (options, key) =>
  keyFieldPartitioner(Configuration.of({ "mapred.text.key.partitioner.options": options }), 2 ** 31)(Bytes.from(key));

function sorted(options, keys) {
  const { parse, compare } = keyFieldOrder(
    Configuration.of({ "mapred.text.key.comparator.options": options, "map.output.key.field.separator": " " }),
  );
  return keys.toSorted((a, b) => compare(parse(Bytes.from(a)), parse(Bytes.from(b))));
}

test("a command splits at spaces, and quotes group words and end them", () => {
  expect(splitCommand(`awk  -F, '{ print "a b" }'x "it's" \\n ''`)).toEqual([
    "awk",
    "-F,",
    '{ print "a b" }',
    "x",
    "it's",
    "\\n",
    "",
  ]);
});

test.each([
  ["-k1,1", "hello", 99162322],
  ["", "hello", 99162322],
  ["-k1,2", "a\tb\tc", 93594],
  ["-k2", "a\tb\tc", 94556],
  ["-k1,1 -k 3,3", "a\tb\tc", 3106],
  ["-k1,1 -k5,5", "a\tb\tc", 97],
  ["-k1.2,1.3", "xacx", 3106],
])("the partitioner with %j hashes %j as Hadoop's does", (options, key, hash) => {
  expect(hashOf(options, key)).toBe(hash);
});

test.each([
  ["-k2,2", ["z", "y  a", "x a", "w b"]],
  ["-k1,1 -k2,2nr", ["a 10", "a 9", "a -1", "b 3"]],
  ["-nr", ["12345678901234567891", "12345678901234567890", "1.5", "1.25"]],
  ["-k1.2,1.2 -r", ["ac", "cb", "ba"]],
])("the comparator with %j gives %j", (options, keys) => {
  expect(sorted(options, keys.toReversed())).toEqual(keys);
});

test("decimals sort by their value", () => {
  const decimal = fc
    .tuple(fc.integer({ min: -2000, max: 2000 }), fc.nat(3))
    .map(([number, places]) => (number / 100).toFixed(places));
  fc.assert(
    fc.property(fc.array(decimal), (keys) => void expect(sorted("-n", keys)).toEqual(keys.toSorted((a, b) => a - b))),
    { seed: 1 },
  );
});

test("an option that is none is refused", () => {
  expect(() => sorted("-k2,x", [])).toThrow('mapreduce.partition.keycomparator.options has "-k2,x"');
});
