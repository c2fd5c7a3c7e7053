import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { nodeDisk } from "./disk";

test.runIf(process.platform === "linux")("a long log keeps only its newest tables in memory", async () => {
  const directory = mkdtempSync(join(tmpdir(), "howdah-store-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const store = await nodeDisk.openStore(directory);
  onTestFinished(() => store.close());
  const keys = Array.from({ length: 100 }, (_, index) => index);
  for (const key of keys) await store.put([[Buffer.of(key), Buffer.alloc(2 ** 20)]]);

  const mapped = readFileSync("/proc/self/maps", "utf8").match(RegExp(`${basename(directory)}/\\d+\\.ldb`, "g"));
  expect(mapped.length).toBeLessThan(74);
  const found = [];
  for await (const [key] of store.entriesFrom(Buffer.of(0))) found.push(key[0]);
  expect(found).toEqual(keys);
});
