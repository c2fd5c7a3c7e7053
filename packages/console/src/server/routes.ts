/** The console is an ordinary client of the cluster, so it stays up whichever daemon dies. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { JobFinder } from "@howdah/mapreduce/finder";
import { HowdahError, withDeadline } from "@howdah/platform";
import { gateOf, type Visitor } from "@howdah/security";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { Actions } from "../views";
import { actions } from "./actions";
import type { Context, Surroundings } from "./context";
import { Stream } from "./stream";
import { textFields } from "./text-fields";
import { download, upload } from "./transfers";
import { Watcher } from "./watcher";

const assetsByRoute = {
  "/": ["index.html", "text/html; charset=utf-8"],
  "/console/app.js": ["app.js", "text/javascript; charset=utf-8"],
  "/console/app.css": ["app.css", "text/css; charset=utf-8"],
  "/console/icon.svg": ["icon.svg", "image/svg+xml"],
} as const;

const tidyingLimitMs = 3000;
const pagePolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

interface Options extends Surroundings {
  /** The directory of the built page. */
  assets: string;
  visitorOf(request: FastifyRequest): Visitor | undefined;
}

// What is watched must show an outage, and what is done should outlast a failover.
const limits = {
  watching: { [settings.retryTimeoutMs.name]: 0, [settings.rpcTimeoutMs.name]: "15s" },
  acting: { [settings.retryTimeoutMs.name]: "20s" },
};

export function addConsole(app: FastifyInstance, { assets, visitorOf, ...surroundings }: Options): void {
  const { host, config, local } = surroundings;
  const gate = gateOf(host);
  const usual = { host, user: (gate ? undefined : config.get(settings.consoleUser)) ?? host.userName };
  const clientsFor = (purpose: keyof typeof limits, { host: acting, user } = usual): Pick<Context, "hdfs" | "jobs"> => {
    const own = config.withValues(limits[purpose], "the console");
    return { hdfs: new HdfsClient(acting, own, { user }), jobs: new JobFinder(acting, own, { user }) };
  };
  const hasty = clientsFor("watching");
  const watching: Context = {
    ...surroundings,
    ...hasty,
    watcher: new Watcher(surroundings, hasty),
    isAdministrator: true,
  };
  const acting: Context = { ...watching, ...clientsFor("acting") };
  /** A visitor who has signed in has clients of their own, until the answer and the work have both ended. */
  const withContext = async <T>(
    purpose: keyof typeof limits,
    reply: FastifyReply,
    work: (context: Context) => Promise<T>,
  ): Promise<T> => {
    const visitor = visitorOf(reply.request);
    if (!visitor || !gate) return work({ watching, acting }[purpose]);
    const isAdministrator = gate.isAdministrator(visitor.user, "hdfs") || gate.isAdministrator(visitor.user, "yarn");
    const { hdfs, jobs } = clientsFor(purpose, visitor);
    const working = work({ ...watching, hdfs, jobs, visitor, isAdministrator });
    void Promise.allSettled([working, finished(reply.raw)]).then(() => [hdfs, jobs].map((client) => client.close()));
    return working;
  };
  const [streams, uploads] = [new Set<Stream>(), new Set<Promise<unknown>>()];
  const showChange = async (): Promise<void> => {
    await watching.watcher.refresh();
    for (const stream of streams) stream.hurry();
  };
  app.addHook("onClose", async () => {
    for (const stream of streams) stream.close();
    watching.watcher.stop();
    // An upload that the stop has cut short still has its draft to remove.
    await Promise.allSettled([withDeadline(host.clock, tidyingLimitMs, "it", Promise.allSettled(uploads))]);
    for (const { hdfs, jobs } of [watching, acting]) for (const client of [hdfs, jobs]) client.close();
  });
  app.addContentTypeParser("application/json", { parseAs: "string" }, app.getDefaultJsonParser("error", "error"));
  app.addContentTypeParser("application/octet-stream", (_request, _body, done) => done(null));

  for (const [route, [name, type]] of Object.entries(assetsByRoute)) {
    app.get(route, async (_, reply) =>
      reply
        .type(type)
        .headers({ "content-security-policy": pagePolicy, "cache-control": "no-cache" })
        .send(await readFile(join(assets, name))),
    );
  }

  app.get("/console/watch", ({ url }, reply) =>
    withContext("watching", reply, async (context) => {
      const stream = new Stream(context, new URL(url, "http://console").searchParams.getAll("topic"), reply.raw);
      reply.hijack();
      streams.add(stream);
      reply.raw.once("close", () => streams.delete(stream));
    }),
  );

  app.post<{ Params: { name: string } }>("/console/do/:name", async ({ params: { name }, body }, reply) => {
    if (!Object.hasOwn(actions, name)) throw new HowdahError("notFound", `The console cannot ${name}.`);
    const act = actions[name as keyof Actions] as (context: Context, request: object) => Promise<string>;
    return {
      message: await withContext("acting", reply, (context) => act(context, textFields(body))).finally(showChange),
    };
  });

  app.get("/console/file", ({ query }, reply) =>
    withContext("acting", reply, ({ hdfs }) => download(hdfs, textFields<{ path: string }>(query).path, reply)),
  );

  app.put("/console/file", async (request, reply) => {
    const { path, overwrite } = textFields<Record<"path" | "overwrite", string>>(request.query);
    const uploading = withContext("acting", reply, ({ hdfs }) => upload(hdfs, path, overwrite === "yes", request));
    uploads.add(uploading);
    await uploading.finally(() => uploads.delete(uploading)).finally(showChange);
    return { message: `Uploaded ${path}.` };
  });

  // In the form of Prometheus's http_sd_configs, since a local cluster's workers take any free port.
  if (local)
    app.get("/targets", async () =>
      (await local.list()).flatMap(({ name, webUrl }) =>
        webUrl ? { targets: [new URL(webUrl).host], labels: { instance: name } } : [],
      ),
    );
}
