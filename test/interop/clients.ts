/** Real work through each outside client, for any cluster. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { python } from "../reference/python";
import { run, succeeded } from "../support/commands";
import { noise } from "../support/data";

interface Target {
  scratch: string;
  hdfsUri: string;
  webHdfsUrl: string;
  user: string;
  /** Reads a file with Howdah's own client. */
  read(path: string): Promise<Buffer>;
}

export async function workWithPython(
  name: string,
  { scratch, hdfsUri, webHdfsUrl, user, read }: Target,
): Promise<void> {
  await python("test/interop/other_clients.py", [name, hdfsUri, webHdfsUrl], {
    cwd: scratch,
    env: { HADOOP_USER_NAME: user },
  });
  const content = Buffer.from(Array.from({ length: 251 * 12_000 }, (_, position) => position % 251));
  expect((await read(`/tmp/${name}/é + 100%/CREATE;me`)).equals(content)).toBe(true);
}

export async function workWithRclone({ scratch, hdfsUri, user, read }: Target): Promise<void> {
  const sizes = { empty: 0, small: 700, "deep/block": 2 ** 20, "deep/é + 100%": 3_000_001 };
  mkdirSync(join(scratch, "tree/deep"), { recursive: true });
  for (const [name, size] of Object.entries(sizes)) writeFileSync(join(scratch, "tree", name), noise(size));
  const rclone = ["rclone", "--config", "", "--hdfs-namenode", new URL(hdfsUri).host, "--hdfs-username", user];
  await succeeded(run([...rclone, "copy", "tree", ":hdfs:/tmp/rclone"], { cwd: scratch }));
  const { stderr } = await succeeded(
    run([...rclone, "check", "--download", "tree", ":hdfs:/tmp/rclone"], { cwd: scratch }),
  );
  expect(stderr).toContain("4 matching files");
  expect((await read("/tmp/rclone/deep/é + 100%")).equals(noise(3_000_001))).toBe(true);
}
