/** What all of Hadoop's REST interfaces share: limits, and failures in the form of a RemoteException. */

import type { Socket } from "node:net";
import type { Configuration } from "@howdah/config";
import { type Claim, type ErrorKind, explain, HowdahError, messageOf } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { gateOf } from "@howdah/security";
import Fastify, { type FastifyInstance, type FastifyReply } from "fastify";
import { javaExceptions } from "../java-exceptions";
import { Admission, NotSignedIn } from "./admission";
import { guardAgainstOtherSites } from "./other-sites";
import { sendSignInPage } from "./sign-in";

export type WebRole =
  | "namenode"
  | "secondarynamenode"
  | "journalnode"
  | "datanode"
  | "resourcemanager"
  | "nodemanager"
  | "historyserver"
  | "gateway";

/** Where an interface adds its routes. */
export interface Site {
  app: FastifyInstance;
  host: Host;
  config: Configuration;
  role: WebRole;
}

export const userNamePattern = /^[\w.@$-]{1,255}$/;

const maxHeaderBytes = 64 * 1024;
const maxJsonBytes = 1024 * 1024;

/** Hadoop answers 403 for every IOException that has no status of its own. */
const statuses: Partial<Record<ErrorKind, number>> = {
  notFound: 404,
  notAFile: 404,
  invalidArgument: 400,
  internal: 500,
};
const webExceptions = { ...javaExceptions, invalidArgument: "java.lang.IllegalArgumentException" };
const invalidToken = "org.apache.hadoop.security.token.SecretManager$InvalidToken";
const yarnExceptions: Partial<Record<ErrorKind, string>> = {
  notFound: "org.apache.hadoop.yarn.webapp.NotFoundException",
  invalidArgument: "org.apache.hadoop.yarn.webapp.BadRequestException",
  accessDenied: "org.apache.hadoop.yarn.webapp.ForbiddenException",
};

/** The caller listens, and closes the connections. */
export async function webServer(
  host: Host,
  config: Configuration,
  addRoutes: (app: FastifyInstance) => void,
): Promise<{ accept(socket: Socket, claim?: Claim): void; close(): Promise<void> }> {
  const app = Fastify({
    http: { maxHeaderSize: maxHeaderBytes },
    bodyLimit: maxJsonBytes,
    exposeHeadRoutes: false,
    routerOptions: { ignoreTrailingSlash: true },
    ajv: { customOptions: { removeAdditional: false } },
    schemaErrorFormatter: ([error], part) => {
      const name = [error?.instancePath.slice(1), error?.params.additionalProperty].filter(Boolean).join("/") || part;
      const allowed = error?.params.allowedValues ?? error?.params.allowedValue;
      const problem = error?.params.additionalProperty ? "is not something that Howdah has" : error?.message;
      return new Error(`${name} ${allowed === undefined ? problem : `can only be ${JSON.stringify(allowed)}`}`);
    },
    frameworkErrors: (error, _, reply) => refuse(reply, new HowdahError("invalidArgument", error.message)),
  });
  app.removeAllContentTypeParsers();
  const guard = guardAgainstOtherSites(config);
  const [gate, claims] = [gateOf(host), new WeakMap<Socket, Claim>()];
  const admission = gate && new Admission(host, gate);
  app.addHook("onRequest", async (request, reply) => {
    const { headers, socket } = request;
    if (headers["user-agent"]?.startsWith("Java/")) reply.header("connection", "close");
    // Whatever it sends is only data to a browser. The console's page alone has a policy of its own.
    reply.headers({ "x-content-type-options": "nosniff", "content-security-policy": "sandbox; default-src 'none'" });
    guard(headers);
    await admission?.admit(request, reply, claims.get(socket) ?? {});
  });
  app.setNotFoundHandler(({ method, url }, reply) =>
    refuse(reply, new HowdahError("notFound", `There is no ${method} ${pathOf(url)} here.`)),
  );
  app.setErrorHandler((error: Error & { statusCode?: number }, { method, url }, reply) => {
    if (error instanceof NotSignedIn && /^\/(\?|$)/.test(url)) return void sendSignInPage(reply, { hasFailed: false });
    if (error instanceof HowdahError) return refuse(reply, error);
    const isClientsFault = (error.statusCode ?? 500) < 500;
    if (!isClientsFault) host.log.error(`${method} ${pathOf(url)} failed: ${explain(error)}`);
    refuse(reply, new HowdahError(isClientsFault ? "invalidArgument" : "internal", messageOf(error)));
  });
  addRoutes(app);
  await app.ready();

  // Node would ask for the body at once, even of a request that is about to be sent elsewhere.
  app.server.on("checkContinue", app.routing);
  // This starts the timer that drops peers who never finish their headers.
  app.server.emit("listening");
  return {
    accept(socket, claim) {
      if (claim) claims.set(socket, claim);
      socket.setTimeout(app.server.headersTimeout, () => socket.destroy());
      socket.once("data", (start) => {
        socket.pause().setTimeout(0).unshift(withEscapedUrl(start));
        app.server.emit("connection", socket);
        // The parser would otherwise read past the stream, and miss what TLS has decrypted already.
        if (claim) socket.on("data", () => {});
        socket.resume();
      });
    },
    close: () => app.close(),
  };
}

/**
 * Java leaves what is not ASCII in a path as it is, which Node's parser refuses. Only a connection's first request can
 * be mended before it is parsed, so Java gets one request for each.
 */
export function withEscapedUrl(start: Buffer): Buffer {
  const escaped = (line: string): string =>
    line.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
  return Buffer.from(start.toString("latin1").replace(/^.*/, escaped), "latin1");
}

/** The query may hold a token. */
const pathOf = (url: string): string => url.replace(/\?.*/s, "");

function refuse(reply: FastifyReply, error: HowdahError): void {
  const { kind, message } = error;
  const hasBadToken = error instanceof NotSignedIn && error.hasBadToken;
  const isYarn = reply.request.url.startsWith("/ws/");
  const javaClassName = (hasBadToken && invalidToken) || (isYarn && yarnExceptions[kind]) || webExceptions[kind];
  const status =
    error instanceof NotSignedIn && !hasBadToken
      ? 401
      : (statuses[kind] ?? (isYarn && kind !== "accessDenied" ? 503 : 403));
  const exception = javaClassName.split(/[.$]/).at(-1);
  reply.removeHeader("content-length").type("application/json");
  void reply.code(status).send({ RemoteException: { exception, javaClassName, message } });
}
