import fc from "fast-check";
import { expect, test } from "vitest";
import { Column } from "./column";
import { Names } from "./names";
import { Pages } from "./pages";
import { Rows } from "./rows";
import { SortedSets } from "./sorted-sets";

test("a frozen column keeps its values while the live one changes", () => {
  const column = new Column(Uint32Array);
  column.set(5, 1);
  const frozen = column.freeze();
  column.set(5, 2);
  const [page] = frozen.pages();
  expect([page[5], column.get(5), column.get(1_000_000)]).toEqual([1, 2, 0]);
});

test("an index past 2^32 is not taken for a small one", () => {
  const column = new Column(Uint8Array);
  column.set(5, 1);
  expect(column.get(2 ** 32 + 5)).toBe(0);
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

test.each([100, 16_384, 50_000])(
  "columns that share %i rows, and change while frozen, are restored as they were",
  (length) => {
    const tableIn = (memory) => [Float64Array, Uint32Array, Uint16Array].map((type) => new Column(type, memory));
    const [columns, copies] = [tableIn(new Pages(16)), tableIn(new Pages(16))];
    const rows = Array.from({ length }, (_, row) => row);
    for (const [place, column] of columns.entries()) for (const row of rows) column.set(row, row + place);
    const frozen = columns.map((column) => column.freeze());
    for (let row = 0; row < 3 * length; row += 7) columns[1].set(row, 9);
    for (const [place, copy] of copies.entries()) {
      for (const { buffer, byteLength } of frozen[place].pages()) copy.restore(new Uint8Array(buffer, 0, byteLength));
      expect([rows.find((row) => copy.get(row) !== row + place), copy.get(length)]).toEqual([undefined, 0]);
    }
    expect(columns.map((column) => column.get(7))).toEqual([7, 9, 9]);
  },
);
