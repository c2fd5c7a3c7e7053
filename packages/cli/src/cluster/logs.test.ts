import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { LocalCluster } from "./local-cluster";
import { printLogs } from "./logs";

test("a line that a full disk has cut is shown as it is, and so are those after it", async () => {
  const directory = mkdtempSync(join(tmpdir(), "howdah-logs-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const cluster = new LocalCluster(directory, { workers: 1, racks: 1 });
  await cluster.save();
  const line = (time, msg) => JSON.stringify({ level: "info", time, msg });
  const torn = line("2", "cut").slice(0, 20) + line("3", "next");
  mkdirSync(cluster.path("logs"));
  writeFileSync(cluster.path("logs", "namenode.log"), `${line("1", "first")}\n${torn}\n${line("4", "last")}\n`);

  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  await printLogs(directory, "namenode", {});
  expect(write).toHaveBeenCalledWith(`1 INFO  namenode: first\n1 ERROR namenode: ${torn}\n4 INFO  namenode: last\n`);
});
