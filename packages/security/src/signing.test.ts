import { Configuration, settings } from "@howdah/config";
import { expect, test } from "vitest";
import { BlockTokenChecker, BlockTokenSigner } from "./block-tokens";

const hourMs = 3_600_000;

function pool() {
  const time = { ms: 1_700_000_000_000 };
  const clock = { nowMs: () => time.ms, monotonicMs: () => time.ms };
  const config = Configuration.of({
    "dfs.block.access.key.update.interval": "1h",
    "dfs.block.access.token.lifetime": "2h",
  });
  const signerOf = (seed) =>
    new BlockTokenSigner({ clock, random: { bytes: (length) => Buffer.alloc(length, seed) } }, config);
  return {
    time,
    signerOf,
    checker: new BlockTokenChecker(clock),
    right: { poolId: "BP", blockId: 7, mayWrite: false },
  };
}

test("a token outlasts the roll of its key and the NameNode that signed it, but not its own life", () => {
  const { time, signerOf, checker, right } = pool();
  const first = signerOf(1);
  checker.learn("BP", first.keys.published);
  time.ms += 1.5 * hourMs;
  // Its key was told in advance.
  const token = first.sign(right);
  checker.require(token, right);
  time.ms += 1.9 * hourMs;
  checker.learn("BP", signerOf(2).keys.published);
  checker.require(token, right);
  time.ms += 0.2 * hourMs;
  expect(() => checker.require(token, right)).toThrow("has expired");
});

test("keys roll, and the old ones are dropped", () => {
  const { time, signerOf } = pool();
  const { keys } = signerOf(1);
  const secrets = () => keys.published.map(({ secret }) => secret.toString("hex"));
  const early = secrets();
  time.ms += 100 * hourMs;
  expect([secrets().length, secrets().filter((secret) => early.includes(secret))]).toEqual([4, []]);
});

test("no byte of a token can be changed", () => {
  const { signerOf, checker, right } = pool();
  const signer = signerOf(1);
  checker.learn("BP", signer.keys.published);
  const token = signer.sign(right);
  for (const index of token.keys())
    expect(() =>
      checker.require(Buffer.from(token.map((byte, at) => (at === index ? byte ^ 1 : byte))), right),
    ).toThrow("is not one that");
});

test.each([
  ["DEFAULT", "ann@HERE", "ann"],
  ["DEFAULT", "ann/desk@HERE", "ann"],
  ["DEFAULT", "ann@THERE", undefined],
  ["RULE:[1:$1@$0](.*@THERE)s/@.*///L\n DEFAULT", "Ann@THERE", "ann"],
  ["RULE:[2:$1;$2](^.*;admin$)s/;admin$// RULE:[1:$1]", "joe/other@HERE", undefined],
  ["RULE:[2:$1;$2](^.*;admin$)s/;admin$// RULE:[1:$1]", "joe/admin@HERE", "joe"],
])("by %j, %s is %s", (rules, principal, user) => {
  expect(
    Configuration.of({ "hadoop.security.auth_to_local": rules }).get(settings.principalRules)(principal, "HERE"),
  ).toBe(user);
});
