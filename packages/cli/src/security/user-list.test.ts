import { expect, test } from "vitest";
import { parseUserList } from "./user-list";

const parse = (text) => parseUserList(Buffer.from(text), "users");

test.each([
  "ann 1g 50\nbob - 7\ncat",
  '\ufeff# the team\r\nUsername,quota\r\n "ann" , 1G , 50 \r\n,,\r\nbob,,7\r\n\tcat;;',
])("%j is the same list", (text) => {
  expect(parse(text)).toEqual([{ name: "ann", bytes: 2 ** 30, names: 50 }, { name: "bob", names: 7 }, { name: "cat" }]);
});

test.each([
  ["../ann", 'line 1: "../ann" is not a user\'s name'],
  ["ann\nAnn", "line 2: Ann is listed twice"],
  ["Ann Lee", '"Lee" is not'],
  ["ann 1g 5 x", "there is more than"],
  ["dora 10 GB", "needs its unit"],
  ["# nobody", "lists nobody"],
])("%j is refused", (text, message) => expect(() => parse(text)).toThrow(message));
