/** What the routes of the ResourceManager and of the history server share. */

import { HowdahError, messageOf } from "@howdah/platform";
import { anonymousUser } from "@howdah/rpc";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { visitorOf } from "../web/admission";
import { userNamePattern } from "../web/server";

/** Long enough for a failover, and short enough for someone who waits. */
export const patienceMs = 20_000;

export function speakJson(app: FastifyInstance): void {
  app.addContentTypeParser("*", { parseAs: "string" }, async (_: FastifyRequest, body: string) => {
    try {
      return body.trim() ? JSON.parse(body.trim()) : undefined;
    } catch (error) {
      throw new HowdahError("invalidArgument", `The body must be JSON: ${messageOf(error)}`);
    }
  });
  // Some clients name their user once, and count on this cookie from then on.
  app.addHook("onRequest", async (request, reply) => {
    if (!new Query(request).text("user.name") || visitorOf(request)) return;
    reply.header("set-cookie", `hadoop.auth="u=${userOf(request)}&t=simple"; Path=/; HttpOnly; SameSite=Strict`);
  });
}

export function userOf(request: FastifyRequest): string {
  const remembered = /\bhadoop\.auth="?u=([^&]*)&/.exec(request.headers.cookie ?? "")?.[1];
  const user = new Query(request).text("user.name") ?? remembered ?? anonymousUser;
  return userNamePattern.test(user) ? user : refuse("user.name", "is not a user's name");
}

/** The filters in a URL. One that is not given lets everything through. */
export class Query {
  private readonly parameters: URLSearchParams;

  constructor({ url }: Pick<FastifyRequest, "url">) {
    this.parameters = new URLSearchParams(url.replace(/^[^?]*/, ""));
  }

  text(name: string): string | undefined {
    return this.parameters.get(name) || undefined;
  }

  /** A queue goes by its path, or by any end of that. */
  inQueue(): (path: string) => boolean {
    const name = this.text("queue");
    return (path) => !name || `.${path}`.endsWith(`.${name}`);
  }

  equalTo(name: string): (value: string) => boolean {
    const wanted = this.text(name);
    return (value) => wanted === undefined || value === wanted;
  }

  /** In capitals, from any number of lists with commas. */
  words(names: string[], allowed?: string[]): string[] {
    const given = names.flatMap((name) => this.parameters.getAll(name)).flatMap((list) => list.split(","));
    const words = given.map((word) => word.trim().toUpperCase()).filter(Boolean);
    const unknown = allowed && words.find((word) => !allowed.includes(word));
    return unknown ? refuse(names.join(" or "), `takes ${allowed.join(", ")}, and not ${unknown}`) : words;
  }

  anyOf(names: string[], allowed?: string[]): (...values: string[]) => boolean {
    const wanted = new Set(this.words(names, allowed));
    return (...values) => wanted.size === 0 || values.some((value) => wanted.has(value.toUpperCase()));
  }

  /** For the pair NAMEBegin and NAMEEnd. */
  during(name: string): (timeMs: number) => boolean {
    const [begin = 0, end = Number.POSITIVE_INFINITY] = [this.number(`${name}Begin`), this.number(`${name}End`)];
    if (begin > end) refuse(`${name}End`, `is before ${name}Begin`);
    return (timeMs) => begin <= timeMs && timeMs <= end;
  }

  get limit(): number | undefined {
    const limit = this.number("limit");
    return limit === 0 ? refuse("limit", "must be above 0") : limit;
  }

  private number(name: string): number | undefined {
    const value = this.text(name);
    if (value === undefined) return undefined;
    return /^\d{1,19}$/.test(value) ? Number(value) : refuse(name, "must be a whole number");
  }
}

function refuse(name: string, problem: string): never {
  throw new HowdahError("invalidArgument", `${name} ${problem}.`);
}

/** Hadoop wraps a list in an object, which it leaves empty when the list is. */
export function listed<T>(name: string, items: T[]): Record<string, T[]> {
  return items.length > 0 ? { [name]: items } : {};
}
