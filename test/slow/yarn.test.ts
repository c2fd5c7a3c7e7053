import { join } from "node:path";
import { credentials, loadPackageDefinition } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import { HdfsClient } from "@howdah/hdfs-client";
import { processStartMark } from "@howdah/platform/node";
import { connectToResourceManager, watchApplication } from "@howdah/yarn-client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TestCluster } from "../support/cluster";
import { repository, succeeded, until } from "../support/commands";

let cluster: TestCluster;
let yarn;
let hdfs;

beforeAll(async () => {
  cluster = await TestCluster.start("--workers", "1");
  const config = await loadConfiguration([], cluster.confDir);
  yarn = connectToResourceManager(nodeHost(config), config, { user: "someone" });
  hdfs = new HdfsClient(nodeHost(config), config, { user: "someone" });
});
afterAll(async () => {
  for (const client of [yarn, hdfs]) client.close();
  await cluster.destroy();
});

async function submit(command, context = {}) {
  const { applicationId } = await yarn.newApplication({ containers: [] });
  const masterContext = { kind: "command", command, environment: {}, resources: {}, ...context };
  await yarn.submitApplication({
    applicationId,
    name: "shell",
    type: "",
    masterResources: { memoryMb: 128, vcores: 1 },
    masterContext,
    maxAttempts: 1,
  });
  return applicationId;
}

async function stdoutOf(applicationId) {
  const { stdout } = await cluster.howdah(["yarn", "logs", "-applicationId", applicationId, "-log_files", "stdout"]);
  return /LogContents:\n(.*)\nEnd of LogType/s.exec(stdout)?.[1];
}

test("a shell container gets its files and variables, and its exit code and stderr come back", async () => {
  await hdfs.writeFile("greet.sh", Buffer.from('#!/bin/sh\necho "$GREETING"; echo oops >&2; exit 3\n'));
  const id = await submit("./bin/greet", {
    resources: { "bin/greet": await hdfs.status("greet.sh") },
    environment: { GREETING: "$WORD, {{USER}}", WORD: "good day" },
  });
  const { state, diagnostics } = await watchApplication(yarn, id, () => {});
  expect([state, diagnostics]).toEqual(["FAILED", expect.stringMatching(/exit code 3\..*\noops$/)]);
  expect(await stdoutOf(id)).toBe("good day, someone\n");
});

test.each([
  ["its application is killed", (applicationId) => yarn.killApplication({ applicationId })],
  ["its NodeManager is killed", () => succeeded(cluster.control("kill", "nodemanager-1"))],
])("a container's children end when %s", async (_, end) => {
  const id = await submit("sleep 600 & echo \\$!; wait");
  await until("the child runs", () => stdoutOf(id));
  const pid = Number(await stdoutOf(id));
  expect(processStartMark(pid)).toBeDefined();
  await end(id);
  await until("the child has ended", () => processStartMark(pid) === undefined);
});

test("a plain gRPC client, made from protos/, can call the NameNode", async () => {
  const { howdah } = loadPackageDefinition(loadSync("namenode.proto", { includeDirs: [join(repository, "protos")] }));
  const client = new howdah.NameNode(hdfs.uri.replace("hdfs://", ""), credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  const call = (method, request) =>
    new Promise((resolve) => client[method](request, (error, reply) => resolve(error ?? reply)));
  expect(await call("getStatus", { path: "/tmp" })).toMatchObject({ status: { isDirectory: true, mode: 0o1777 } });
  expect(await call("list", { path: "/absent" })).toMatchObject({ code: 5, details: "File does not exist: /absent" });
  expect(await call("addBlock", {})).toMatchObject({ code: 3, details: expect.stringContaining("lease") });
  client.close();
});
