import fc from "fast-check";
import { expect, test } from "vitest";
import { Bytes, types } from ".";

test("tuples and descending types come back as they were, and sort by their parts", () => {
  const type = types.tuple(types.text, types.descending(types.text), types.descending(types.tuple(types.integer)));
  const text = fc.array(fc.constantFrom("\0", "a", "ÿ"), { maxLength: 3 }).map((letters) => letters.join(""));
  const key = fc.tuple(text, text, fc.tuple(fc.integer({ min: -300, max: 300 })));
  const encode = (value) => type.encode(value, new Bytes());
  const byBytes = (a, b) => Buffer.from(a).compare(Buffer.from(b));
  fc.assert(
    fc.property(key, key, (a, b) => {
      expect(type.decode(encode(a))).toEqual(a);
      expect(Math.sign(encode(a).compare(encode(b)))).toBe(
        byBytes(a[0], b[0]) || byBytes(b[1], a[1]) || Math.sign(b[2][0] - a[2][0]),
      );
    }),
    { seed: 1, numRuns: 1000 },
  );
});
