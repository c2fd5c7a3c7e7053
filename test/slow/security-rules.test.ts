/** Every gRPC method in protos/, and every route that the web server has, tried on the daemons of a secure cluster. */
import { subscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { Configuration, formatSiteFile } from "@howdah/config";
import { nodePlatform } from "@howdah/platform/node";
import { connect } from "@howdah/rpc";
import { passFor, ruleFor } from "@howdah/security";
import { connectToResourceManager } from "@howdah/yarn-client";
import protobuf from "protobufjs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openWebFront } from "../../packages/cli/src/daemon/web-front";
import { DaemonGate } from "../../packages/security/src/daemon-gate";
import { repository, succeeded } from "../support/commands";
import { startGateway } from "../support/gateway";
import { freePortRange } from "../support/ports";
import { SecureCluster } from "../support/secure";

const protos = join(repository, "protos");
const files = readdirSync(protos).filter((name) => name.endsWith(".proto"));
const types = new protobuf.Root().loadSync(files.map((name) => join(protos, name))).resolveAll();
const methods = Object.entries(loadSync(files, { includeDirs: [protos], enums: String })).flatMap(
  ([service, definition]) =>
    "format" in definition
      ? []
      : Object.entries(definition).map(([name, method]) => [
          method.path,
          { ...method, blank: blankOf(types.lookupService(service).methods[name].resolvedRequestType) },
        ]),
);

const routes = [];
subscribe("fastify.initialization", ({ fastify }) =>
  fastify.addHook("onRoute", ({ method, url }) => routes.push(...[method].flat().map((each) => [each, url]))),
);
const idleHost = Object.assign(nodePlatform(), { gate: Object.create(DaemonGate.prototype) });
await (await openWebFront(idleHost, { config: new Configuration() }, { role: "gateway", cluster: {} })).close();

/** What a handler says of a request that should carry its own proof, and does not. */
const withoutProof = /block token .* is missing|has not granted that container|given up this ApplicationMaster/;

let [cluster, gateway, job, consoleUrl] = [];
const portsByService = new Map();

beforeAll(async () => {
  cluster = await SecureCluster.withUsers(
    ["ann", "blocked"],
    "--ha",
    "--workers",
    "1",
    "-D",
    "hadoop.security.authorization=true",
  );
  const policy = Configuration.of({ "security.service.authorization.default.acl.blocked": "blocked" });
  writeFileSync(join(cluster.confDir, "hadoop-policy.xml"), formatSiteFile(policy.properties));
  const ports = await freePortRange(2);
  [gateway, job] = await Promise.all([startGateway(cluster, ports), cluster.startIdleJob("ann")]);
  ({ consoleUrl } = await cluster.status());
  const { stdout: logs } = await cluster.control("logs");
  const listening = logs
    .match(/(?<=listens on ).*/g)
    .flatMap((line) => line.replace(/\S+ \(TCP\)/, "").match(/(?<=:)\d+/g));
  for (const port of [...listening, ports[0]]) {
    await call("/howdah.Policy/RefreshPolicy", port, "admin");
    for (const [service, [path]] of new Map(methods.map((entry) => [serviceOf(entry[0]), entry])))
      if ((await call(path, port)).code !== grpc.status.UNIMPLEMENTED)
        portsByService.set(service, [...(portsByService.get(service) ?? []), port]);
  }
  await succeeded(cluster.control("restart", "gateway"));
});
afterAll(async () => {
  await gateway?.stop();
  await cluster?.destroy();
});

const serviceOf = (path) => path.split("/")[1];

function blankOf(type) {
  const needed = type.fieldsArray.filter(
    (field) => field.resolvedType?.fields && !field.repeated && !field.map && !field.partOf,
  );
  return Object.fromEntries(needed.map(({ name, resolvedType }) => [name, blankOf(resolvedType)]));
}

/** As any gRPC client would. It gives the status, or the first message of a stream as its details. */
function call(path, port, caller) {
  const { requestSerialize, responseDeserialize, requestStream, blank } = new Map(methods).get(path);
  const credential = caller ? readFileSync(cluster.credentialOf(caller)) : null;
  const tls = grpc.credentials.createSsl(readFileSync(cluster.authority), credential, credential);
  const options = { "grpc.ssl_target_name_override": "localhost", "grpc.enable_http_proxy": 0 };
  const client = new grpc.Client(`127.0.0.1:${port}`, tls, options);
  return new Promise((resolve) => {
    const codecs = [path, requestSerialize, responseDeserialize];
    if (!requestStream) return client.makeUnaryRequest(...codecs, blank, (error) => resolve(error ?? { code: 0 }));
    const stream = client.makeBidiStreamRequest(...codecs).on("error", resolve);
    stream.on("end", () => setImmediate(resolve, {})).write(firstMessages[path] ?? blank);
    stream.on("data", (answer) => resolve({ details: JSON.stringify(answer) }) || stream.cancel());
  }).finally(() => client.close());
}

function wrongCallers(rule) {
  if (rule.for === "users") return { blocked: /is not authorized/ };
  if (rule.for === "administrators") return { ann: /Superuser privilege is required/ };
  const outsiders = ["ann", "admin", ...(rule.roles.includes("historyserver") ? [] : ["historyserver"])];
  return Object.fromEntries(outsiders.map((name) => [name, /is only for a/]));
}

const firstMessages = {
  "/howdah.Multiplexer/Exchange": { calls: [{ id: 1, method: "/howdah.Policy/RefreshPolicy" }] },
  "/howdah.BlockTransfer/Transfer": {
    digest: { subject: { block: { poolId: "BP", id: 1, generationStamp: 1 } } },
  },
};

async function refuseWithoutPass(path, rule) {
  const { host, config } = await cluster.become("ann");
  const yarn = connectToResourceManager(host, config, { user: "ann" });
  const { master: address } = await yarn
    .watchApplication({ applicationId: job.id, knownVersion: 0 })
    .finally(yarn.close);
  const asIs = { encode: (bytes) => bytes, decode: (bytes) => bytes };
  const ask = (pass) => {
    const peer = { role: "master", address, guise: pass && { kind: "pass", pass } };
    const client = connect(host, { ask: { path, request: asIs, response: asIs } }, peer, {
      user: "ann",
      timeoutMs: 30_000,
      patienceMs: 0,
    });
    return client.ask(Buffer.alloc(0)).finally(client.close);
  };
  await expect(ask()).rejects.toThrow("handshake has failed");
  await expect(ask(passFor(Buffer.alloc(32), `${rule.roles[0]} ann`))).rejects.toThrow("handshake has failed");
  for (const role of ["task", "viewer", "modifier"].filter((each) => !rule.roles.includes(each)))
    await expect(ask(passFor(cluster.secretsOf(job.id).key, `${role} ann`))).rejects.toMatchObject({
      kind: "accessDenied",
    });
}

test("the definitions have been found", () => {
  expect([methods.length > 100, routes.length > 50]).toEqual([true, true]);
});

test.each(methods)("%s is refused without a credential, and to the wrong role", async (path) => {
  const rule = ruleFor(path);
  expect(rule, "It needs a rule in packages/security/src/rules.ts").toBeDefined();
  if (rule.for === "passes") return refuseWithoutPass(path, rule);
  const ports = portsByService.get(serviceOf(path));
  expect(ports).not.toHaveLength(0);
  for (const port of ports) {
    if (rule.for === "bearers") {
      for (const caller of [undefined, "ann"]) {
        const { details } = await call(path, port, caller);
        expect(details).toMatch(
          path.includes("Multiplexer") ? /accessDenied/ : RegExp(`${withoutProof.source}|is the standby`),
        );
      }
      continue;
    }
    for (const [caller, details] of Object.entries({ "": /This cluster is secure/, ...wrongCallers(rule) })) {
      const status = await call(path, port, caller);
      // A gateway passes on only some of a service.
      if (status.code === grpc.status.UNIMPLEMENTED && port !== ports[0]) continue;
      expect({ code: status.code, details: status.details }).toEqual({
        code: grpc.status.PERMISSION_DENIED,
        details: expect.stringMatching(details),
      });
    }
  }
});

test.each(routes)("%s %s is refused without a credential, and to the wrong role", async (method, route) => {
  const rule = ruleFor(route);
  expect(rule, "It needs a rule in packages/security/src/rules.ts").toBeDefined();
  const url = consoleUrl + route.replace(/:\w+|\*/g, "x");
  expect((await cluster.web(url, { method })).status).toBe(401);
  if (rule.for === "bearers") return;
  for (const [as, reason] of Object.entries(wrongCallers(rule)))
    expect(await cluster.web(url, { method, as })).toMatchObject({
      status: 403,
      body: method === "HEAD" ? "" : expect.stringMatching(reason),
    });
});

test("every daemon's web port asks for a credential, and none speaks plain text", async () => {
  for (const { webUrl } of (await cluster.status()).daemons) {
    expect((await cluster.web(`${webUrl}/metrics`)).status).toBe(401);
    expect((await cluster.web(`${webUrl}/metrics`, { as: "ann" })).status).toBe(200);
    expect(await (await fetch(`${webUrl.replace("https", "http")}/metrics`)).text()).toContain(
      "This cluster is secure",
    );
  }
});
