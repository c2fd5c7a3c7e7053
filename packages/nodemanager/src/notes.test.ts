import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { nodeDisk } from "@howdah/platform/node";
import { expect, onTestFinished, test } from "vitest";
import { noteOwner, removeLogDirectory } from "./notes";

test("a note that was cut short goes with its container's logs", async () => {
  const application = mkdtempSync(join(tmpdir(), "howdah-notes-"));
  onTestFinished(() => rmSync(application, { recursive: true }));
  const logs = join(application, "container_1");
  mkdirSync(logs);
  const dying = { ...nodeDisk, rename: () => Promise.reject(new Error("killed")) };
  await expect(noteOwner(dying, logs, { user: "ann" })).rejects.toThrow("killed");
  expect(readdirSync(application)).toHaveLength(2);
  await removeLogDirectory(nodeDisk, logs);
  expect(readdirSync(application)).toEqual([]);
});
