// A whole cluster in one container, for a project's own tests. First, in Howdah's clone: npm run build && docker compose build
// Then: node --test examples/testcontainers.test.mjs
import assert from "node:assert";
import { test } from "node:test";
import { openFileSystem, runJob } from "howdah";
import { GenericContainer, Wait } from "testcontainers";

test("a job counts words in a real cluster", async (context) => {
  const container = await new GenericContainer("howdah:local")
    .withExposedPorts(8020)
    .withWaitStrategy(Wait.forHealthCheck())
    .start();
  context.after(() => container.stop());

  // The one port serves HDFS, YARN and the blocks.
  const address = `${container.getHost()}:${container.getMappedPort(8020)}`;
  const settings = { "fs.defaultFS": `hdfs://${address}`, "yarn.resourcemanager.address": address };
  const fs = await openFileSystem({ settings });
  context.after(() => fs.close());

  await fs.writeFile("/tmp/words", "to be or not to be\n");
  await runJob(new URL("wordcount.ts", import.meta.url), { input: "/tmp/words", output: "/tmp/counts", settings });
  assert.equal(String(await fs.readFile("/tmp/counts/part-r-00000")), "be\t2\nnot\t1\nor\t1\nto\t2\n");
});
