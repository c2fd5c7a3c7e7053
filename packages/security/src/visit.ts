/** Finds out who is at the other end of a connection, and keeps that up to date. */
import { type Claim, type Clock, HowdahError, isError } from "@howdah/platform";
import type { Identity } from "@howdah/rpc";
import type { ShownCredential, Voucher } from "@howdah/rpc/generated/security";
import { isDaemonRole } from "./rules";

export interface Examiners {
  clock: Clock;
  vouch(shown: ShownCredential): Promise<Voucher>;
  acceptTicket(ticket: string): Promise<{ user: string }>;
}

const recheckMs = 2000;

const howToSignIn = "Sign in with a credential, a Kerberos ticket or a token.";

export function deny(reason: string): never {
  throw new HowdahError("accessDenied", reason);
}

export function identifier(examiners: Examiners, claim: Claim, host: string): () => Promise<Identity> {
  const { clock } = examiners;
  // A ticket may be shown only once.
  const lastsMs = /^negotiate /i.test(claim.authorization ?? "") ? Number.MAX_VALUE : recheckMs;
  let [verdict, known]: [Promise<Identity>?, Identity?] = [];
  let checkedMs = 0;
  return () => {
    if (verdict && clock.monotonicMs() - checkedMs < lastsMs) return verdict;
    checkedMs = clock.monotonicMs();
    verdict = examine(examiners, claim, host).then(
      (identity) => {
        known = identity;
        return identity;
      },
      (error: unknown) => {
        if (isError(error, "accessDenied")) known = undefined;
        // An outage of the NameNode throws nobody out.
        else if (known) return known;
        else verdict = undefined;
        throw error;
      },
    );
    return verdict;
  };
}

async function examine({ clock, vouch, acceptTicket }: Examiners, claim: Claim, host: string): Promise<Identity> {
  const { certificate, flaw, authorization } = claim;
  if (authorization) {
    const [scheme = "", content = ""] = authorization.trim().split(/\s+/);
    if (/^bearer$/i.test(scheme))
      return { ...(await vouch({ kind: "token", token: content })), role: "user", proof: "token", host };
    if (/^negotiate$/i.test(scheme))
      return { user: (await acceptTicket(content)).user, role: "user", proof: "kerberos", host };
    if (scheme === "For" && isDaemonRole(certificate?.role ?? ""))
      return { ...JSON.parse(Buffer.from(content, "base64url").toString()), role: "user" };
    deny(`That kind of authorization is not accepted. ${howToSignIn}`);
  }
  if (flaw) deny(`The certificate is refused: ${flaw}.`);
  const { user, role, issuedMs, expiresMs } = certificate ?? deny(`This cluster is secure. ${howToSignIn}`);
  if (role === "user") {
    if (expiresMs <= clock.nowMs()) deny(`The credential of ${user} has expired.`);
    await vouch({ kind: "certificate", certificate: { user, issuedMs } });
  }
  return { user, role, proof: "certificate", host };
}
