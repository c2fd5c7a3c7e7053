import fc from "fast-check";
import { expect, test } from "vitest";
import { Column } from "./column";
import { Names } from "./names";
import { Rows } from "./rows";
import { SortedSets } from "./sorted-sets";

test("a frozen column keeps its values while the live one changes", () => {
  const column = new Column(Uint32Array);
  column.set(5, 1);
  const [page] = column.freeze();
  column.set(5, 2);
  expect([page[5], column.get(5), column.get(1_000_000)]).toEqual([1, 2, 0]);
});

test("rows are reused, and ids never are", () => {
  const rows = new Rows(100);
  const ids = new Set();
  for (let round = 0; round < 1000; round++) {
    const id = rows.nextId();
    const row = rows.claim(id);
    expect([ids.has(id), rows.find(id), row]).toEqual([false, 1, 1]);
    ids.add(id);
    rows.free(row);
    expect(rows.find(id)).toBeUndefined();
  }
});

test("names read back, and compare as their signed bytes do", () => {
  const name = fc.stringMatching(/^[abé]{0,40}$/, { size: "max" }).map((text) => Buffer.from(text));
  const names = new Names();
  const signed = (bytes) => bytes.map((byte) => byte ^ 0x80);
  fc.assert(
    fc.property(name, name, (stored, other) => {
      const cell = names.add(stored);
      expect(names.read(cell)).toEqual(stored);
      expect(Math.sign(names.compare(other, cell)) + 0).toBe(signed(other).compare(signed(stored)));
      names.remove(cell);
    }),
    { seed: 1 },
  );
});

test("a sorted set agrees with a sorted array", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 300, size: "max" }), (toggles) => {
      const [sets, model] = [new SortedSets(), new Set()];
      let root = 0;
      for (const row of toggles) {
        const seek = (other) => row - other;
        expect(sets.find(root, seek)).toBe(model.has(row) ? row : 0);
        if (model.delete(row)) root = sets.remove(root, seek);
        else [root] = [sets.insert(root, row, seek), model.add(row)];
      }
      expect(sets.slice(root, 0, 100)).toEqual([...model].sort((a, b) => a - b));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([100, 20_000, 1_100_000])(
  "a column of %i numbers that grows while it is frozen is restored as it was",
  (length) => {
    const [column, copy] = [new Column(Float64Array), new Column(Float64Array)];
    for (let index = 0; index < length; index++) column.set(index, index / 2);
    const sheets = column.freeze();
    for (let index = 0; index < 3 * length + 20_000; index += 7) column.set(index, -1);
    for (const { buffer, byteOffset, byteLength } of sheets)
      copy.restore(new Uint8Array(buffer, byteOffset, byteLength));
    const firstWrong = Array.from({ length }).findIndex((_, index) => copy.get(index) !== index / 2);
    expect([firstWrong, copy.get(length), column.get(1), column.get(7)]).toEqual([-1, 0, 0.5, -1]);
  },
);
