import { expect, test } from "vitest";
import { findViolation } from "./linearizability";

const write = (value, start, end) => ({ start, end, description: `write ${value}`, apply: () => value });
const read = (value, start, end) => ({
  start,
  end,
  description: `read ${value}`,
  apply: (state) => (state === value ? state : undefined),
});

test("a read during a write may give either value", () => {
  for (const value of [0, 1]) expect(findViolation([[write(1, 1, 4)], [read(value, 2, 3)]], 0)).toBeUndefined();
});

test("a read after a write may not give the old one", () => {
  expect(findViolation([[write(1, 1, 2)], [read(0, 3, 4)]], 0)).toEqual(["read 0"]);
});

test("nor may a read after one that gave the new", () => {
  expect(findViolation([[write(1, 1, 8)], [read(1, 2, 3)], [read(0, 4, 5)]], 0)).toEqual(["read 0"]);
});
