/** The delegation tokens that are out, and whose certificates are void. */
import type { Revocation, StoredToken } from "@howdah/rpc/generated/security";

export class Credentials {
  /** By digest, in the order of their last renewals. */
  readonly tokens = new Map<string, StoredToken>();
  /** A user's certificates are void if they were issued until then. */
  readonly revokedUntilMs = new Map<string, number>();

  put(token: StoredToken, timeMs: number): void {
    this.tokens.delete(token.digest);
    for (const { digest, expiresMs } of this.tokens.values()) {
      if (expiresMs > timeMs) break;
      this.tokens.delete(digest);
    }
    this.tokens.set(token.digest, token);
  }

  revoke({ user, untilMs }: Revocation): void {
    this.revokedUntilMs.set(user, Math.max(untilMs, this.revokedUntilMs.get(user) ?? 0));
    for (const { digest, owner, proxy } of this.tokens.values())
      if (owner === user || proxy === user) this.tokens.delete(digest);
  }
}
