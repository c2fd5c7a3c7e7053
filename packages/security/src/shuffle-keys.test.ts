import { Configuration } from "@howdah/config";
import { expect, test } from "vitest";
import { ShuffleKeys, signSegmentRequest } from "./shuffle-keys";

const minuteMs = 60_000;
const applicationKey = Buffer.alloc(32, 7);

function service(seed = 1) {
  const time = { ms: 0 };
  const platform = {
    clock: { nowMs: () => time.ms, monotonicMs: () => time.ms },
    random: { bytes: (length) => Buffer.alloc(length, seed) },
  };
  const config = Configuration.of({ "howdah.shuffle.key.update.interval": "10m" });
  const keys = new ShuffleKeys(platform, config, (id) => (id === "ours" ? applicationKey : undefined));
  return { time, keys, request: signed(keys.check(signed(undefined)).freshSalt) };
}

function signed(salt, key = applicationKey) {
  const request = { applicationId: "ours", run: "run", partition: 0, salt };
  return { ...request, signature: signSegmentRequest(key, request) };
}

test("a signature outlasts one roll of its key, but not two", () => {
  const { time, keys, request } = service();
  time.ms = 19 * minuteMs;
  expect(keys.check(request)).toBeUndefined();
  time.ms = 20 * minuteMs;
  const { freshSalt } = keys.check(request);
  expect(freshSalt).not.toEqual(request.salt);
  expect(keys.check(signed(freshSalt))).toBeUndefined();
  expect(() => keys.check({ ...request, salt: freshSalt })).toThrow("is not signed");
});

test("a signature is no good on another node, or after a restart", () => {
  expect(service(2).keys.check(service(1).request)).toHaveProperty("freshSalt");
});

test("a good salt is of no use without the application's key, or for another request", () => {
  const { keys, request } = service();
  const altered = [{ partition: 1 }, { run: "other" }, { applicationId: "theirs" }, { signature: undefined }];
  for (const wrong of [signed(request.salt, Buffer.alloc(32)), ...altered.map((part) => ({ ...request, ...part }))])
    expect(() => keys.check(wrong)).toThrow("is not signed");
});
