/** Every request to a secure daemon's web port is admitted here, by the rule for its route. */
import { type Claim, HowdahError, isError, messageOf } from "@howdah/platform";
import type { Host, Identity, Visit } from "@howdah/rpc";
import { actingFor, type DaemonGate, openSigned, RollingKeys, ruleFor, type Visitor } from "@howdah/security";
import type { FastifyReply, FastifyRequest } from "fastify";

export const sessionCookie = "__Host-howdah";
export const cookieTerms = "Path=/; Secure; HttpOnly; SameSite=Strict";

const ticketCookieMs = 3_600_000;

const visitors = new WeakMap<FastifyRequest, Visitor>();

/** Undefined unless the cluster is secure. */
export const visitorOf = (request: FastifyRequest): Visitor | undefined => visitors.get(request);

/** The visitor has not proved to be anybody. */
export class NotSignedIn extends HowdahError {
  constructor(
    message: string,
    readonly hasBadToken: boolean,
  ) {
    super("accessDenied", message);
  }
}

export class Admission {
  private readonly keys: RollingKeys;

  constructor(
    private readonly host: Host,
    private readonly gate: DaemonGate,
  ) {
    this.keys = new RollingKeys(host.clock, host.random.bytes(32), {
      periodMs: ticketCookieMs,
      lifeMs: ticketCookieMs,
    });
  }

  async admit(request: FastifyRequest, reply: FastifyReply, claim: Claim): Promise<void> {
    // What has no route is refused as a route that is open to every user would be, and is then not found.
    const route = request.routeOptions.url ?? "/";
    if (ruleFor(route)?.for === "bearers") return;
    const query = new Map(
      [...new URLSearchParams(request.url.replace(/^[^?]*/, ""))].map(([name, value]) => [name.toLowerCase(), value]),
    );
    const [, scheme = "", content = ""] = /^(\S+)\s+(\S+)/.exec(request.headers.authorization ?? "") ?? [];
    const shownToken = query.get("delegation") || (/^bearer$/i.test(scheme) ? content : undefined);
    const token = shownToken ?? (scheme ? undefined : cookieOf(request, sessionCookie));
    const meet = async (): Promise<[Visit, Identity]> => {
      const byTicket = token
        ? undefined
        : await this.visitByTicket(request, reply, /^negotiate$/i.test(scheme) ? content : undefined);
      const visit = byTicket ?? this.gate.meet(token ? { authorization: `Bearer ${token}` } : claim, request.ip);
      return [visit, await visit.identify()];
    };
    const [visit, identity] = await meet().catch((error: unknown) => {
      if (!isError(error, "accessDenied")) throw error;
      reply.header("www-authenticate", this.gate.takesTickets ? "Negotiate" : "Bearer");
      throw new NotSignedIn(messageOf(error), shownToken !== undefined);
    });
    const asked = query.get("doas") || (token ? "" : (query.get("user.name") ?? ""));
    const recheck = (): ReturnType<Visit["admit"]> => visit.admit(route, asked);
    visitors.set(request, {
      user: (await recheck()).user,
      identity,
      host: actingFor(this.host, identity),
      token,
      recheck,
    });
  }

  /** Hadoop's clients show a ticket once, and from then on the cookie that they get for it. */
  private async visitByTicket(
    request: FastifyRequest,
    reply: FastifyReply,
    ticket: string | undefined,
  ): Promise<Visit | undefined> {
    const nowMs = this.host.clock.nowMs();
    const visitOf = (user: string): Visit => {
      const identity: Identity = { user, role: "user", proof: "kerberos", host: request.ip };
      return this.gate.visitOf(async () => identity);
    };
    if (ticket === undefined) {
      const signed = Buffer.from(/&s=([\w-]+)/.exec(cookieOf(request, "hadoop.auth") ?? "")?.[1] ?? "", "base64url");
      const [user = "", expiresMs] = openSigned(this.keys.published, signed)?.toString().split(" ") ?? [];
      return Number(expiresMs) > nowMs ? visitOf(user) : undefined;
    }
    const [{ user, response }, expiresMs] = [await this.gate.acceptTicket(ticket), nowMs + ticketCookieMs];
    const signature = this.keys.sign(Buffer.from(`${user} ${expiresMs}`)).toString("base64url");
    reply.header(
      "set-cookie",
      `hadoop.auth="u=${user}&p=${user}&t=kerberos&e=${expiresMs}&s=${signature}"; ${cookieTerms}`,
    );
    if (response) reply.header("www-authenticate", `Negotiate ${response}`);
    return visitOf(user);
  }
}

function cookieOf({ headers }: FastifyRequest, name: string): string | undefined {
  const pair = headers.cookie?.split(/;\s*/).find((each) => each.startsWith(`${name}=`));
  return pair?.slice(name.length + 1) || undefined;
}
