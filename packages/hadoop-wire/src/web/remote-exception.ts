/** A failure as Hadoop's REST interfaces tell it. */

import type { ErrorKind, HowdahError } from "@howdah/platform";
import type { FastifyReply } from "fastify";
import { javaExceptions } from "../java-exceptions";
import { NotSignedIn } from "./admission";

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

export function sendFailure(reply: FastifyReply, error: HowdahError): void {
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
