import type { Host } from "@howdah/rpc";
import type { FastifyRequest } from "fastify";
import { visitorOf } from "./admission";

const maxIdleClients = 32;

/** A client for each user, kept between requests since a new one takes longer to connect than most of them last. */
export class Clients<Client extends { close(): void }> {
  /** In the order of their last use. */
  private readonly byUser = new Map<string, { client: Client; loans: number }>();

  constructor(
    private readonly host: Host,
    private readonly connect: (host: Host, user: string) => Client,
  ) {}

  /** @param claimed Who the request says that it is, which counts only if the cluster is not secure. */
  lend(request: FastifyRequest, claimed: string): { client: Client; giveBack(): void } {
    const { host = this.host, user = claimed, identity } = visitorOf(request) ?? {};
    const key = JSON.stringify([user, identity]);
    const kept = this.byUser.get(key) ?? { client: this.connect(host, user), loans: 0 };
    this.byUser.delete(key);
    this.byUser.set(key, kept);
    kept.loans++;
    return {
      client: kept.client,
      giveBack: () => {
        kept.loans--;
        this.closeSurplus();
      },
    };
  }

  close(): void {
    for (const { client } of this.byUser.values()) client.close();
  }

  private closeSurplus(): void {
    const idle = [...this.byUser].filter(([, { loans }]) => loans === 0);
    for (const [user, { client }] of idle.slice(0, -maxIdleClients)) {
      this.byUser.delete(user);
      client.close();
    }
  }
}
