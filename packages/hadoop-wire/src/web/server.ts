/** What all of Hadoop's REST interfaces share: limits, admission, and the answer to a request that fails. */

import type { Socket } from "node:net";
import type { Configuration } from "@howdah/config";
import { type Claim, explain, HowdahError, messageOf, type Role } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { gateOf } from "@howdah/security";
import Fastify, { type FastifyInstance } from "fastify";
import { Admission, NotSignedIn } from "./admission";
import { guardAgainstOtherSites } from "./other-sites";
import { sendFailure } from "./remote-exception";
import { sendSignInPage } from "./sign-in";

/** Where an interface adds its routes. */
export interface WebContext {
  app: FastifyInstance;
  host: Host;
  config: Configuration;
  role: Role;
}

declare module "fastify" {
  interface FastifyContextConfig {
    /** The route only leads on to this URL, so a browser must sign in there. Its form could not follow to another port. */
    signInAt?: string;
  }
}

export const userNamePattern = /^[\w.@$-]{1,255}$/;

const maxHeaderBytes = 64 * 1024;
const maxJsonBytes = 1024 * 1024;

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
    frameworkErrors: (error, _, reply) => sendFailure(reply, new HowdahError("invalidArgument", error.message)),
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
    sendFailure(reply, new HowdahError("notFound", `There is no ${method} ${pathOf(url)} here.`)),
  );
  app.setErrorHandler((error: Error & { statusCode?: number }, { method, url, routeOptions }, reply) => {
    if (error instanceof NotSignedIn && /^\/(\?|$)/.test(url)) {
      const { signInAt } = routeOptions.config;
      return void (signInAt ? reply.redirect(signInAt) : sendSignInPage(reply, { hasFailed: false }));
    }
    if (error instanceof HowdahError) return sendFailure(reply, error);
    const isClientsFault = (error.statusCode ?? 500) < 500;
    if (!isClientsFault) host.log.error(`${method} ${pathOf(url)} failed: ${explain(error)}`);
    sendFailure(reply, new HowdahError(isClientsFault ? "invalidArgument" : "internal", messageOf(error)));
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
