/** WebHDFS. The daemons differ only in where they send the second step of a transfer. */

import { finished } from "node:stream/promises";
import { federation } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { type Role, withDeadline } from "@howdah/platform";
import { anonymousUser } from "@howdah/rpc";
import { Clients } from "../web/clients";
import { userNamePattern, type WebContext } from "../web/server";
import { refuseParameter, WebHdfsAddress, webHdfsRoot } from "./address";
import { attributes } from "./attributes";
import { changes } from "./changes";
import type { Operation, Operations } from "./operation";
import { queries } from "./queries";
import { redirect, toDataNode, toItself } from "./redirects";
import { snapshots } from "./snapshots";
import { tokens } from "./tokens";
import { transfers } from "./transfers";

const operations: Operations = { ...queries, ...changes, ...attributes, ...snapshots, ...tokens, ...transfers };

const tidyingLimitMs = 3000;

export function addWebHdfs({ app, host, config, role }: WebContext): void {
  const clientsOf = (own: WebContext["config"]): Clients<HdfsClient> =>
    new Clients(host, (acting, user) => new HdfsClient(acting, own, { user, expectsPeer: true }));
  const usual = clientsOf(config);
  // In a federation, the first step tells a DataNode which namespace is meant.
  const names = role === "datanode" ? federation(config).flatMap(({ nameService }) => nameService ?? []) : [];
  const byNamespace = new Map(names.map((name) => [name, clientsOf(config.withDefaultFs(`hdfs://${name}`))]));
  const underWay = new Set<Promise<unknown>>();
  app.addHook("onClose", async () => {
    // An upload that the stop has cut short still has its file to remove.
    await Promise.allSettled([withDeadline(host.clock, tidyingLimitMs, "it", Promise.all(underWay))]);
    for (const clients of [usual, ...byNamespace.values()]) clients.close();
  });
  // A body is a file's bytes, whatever it is called, so an operation reads it for itself.
  app.addHook("onRequest", async ({ headers }) => void delete headers["content-type"]);
  app.addContentTypeParser("*", (_request, _body, done) => done(null));
  for (const route of [webHdfsRoot, `${webHdfsRoot}/*`]) {
    app.all(route, async (request, reply) => {
      // Java asks so, to be given its cookie.
      if (request.method === "OPTIONS" && host.gate) return reply.send();
      const address = new WebHdfsAddress(request.url);
      const operation = choose(role, request.method, address);
      const clients = byNamespace.get(address.text("namenoderpcaddress") ?? "") ?? usual;
      const { client: hdfs, giveBack } = clients.lend(request, userOf(address));
      const running = operation({ path: address.path, address, hdfs, config, random: host.random, request, reply });
      // A body that is streamed needs the client after the operation, and an upload that broke off, after the answer.
      const ending = Promise.allSettled([running, finished(reply.raw)]).then(giveBack);
      underWay.add(ending);
      void ending.then(() => underWay.delete(ending));
      return reply.send(await running);
    });
  }
}

function choose(role: Role, method: string, address: WebHdfsAddress): Operation {
  const key = `${method} ${address.operation}` as keyof Operations;
  const operation = operations[key] ?? refuseParameter("op", `Howdah has no operation ${key}`);
  // Through a gateway, `data=true` skips the first step, as it does in HttpFS.
  const isSecondStep = role === "datanode" || (role === "gateway" && address.flag("data"));
  if (!transfers[key] || isSecondStep) return operation;
  return (exchange) => redirect(exchange, role === "gateway" ? toItself : toDataNode);
}

function userOf(address: WebHdfsAddress): string {
  const named = (name: string): string | undefined => address.matching(name, userNamePattern, "a user's name");
  return named("doas") ?? named("user.name") ?? anonymousUser;
}
