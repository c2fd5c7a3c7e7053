/** Where a secure cluster's checks fit into calls. They are in the package `security`. */
import type { Claim } from "@howdah/platform";
import type { Pass } from "./generated/rpc";

/** Whom a caller has proved to be. */
export interface Identity {
  user: string;
  /** That of a certificate or of a pass, and otherwise "user". */
  role: string;
  proof: "certificate" | "kerberos" | "token" | "pass";
  host: string;
  /** Of a token: nothing that is got with it may outlast it. */
  notAfterMs?: number;
}

/** How a connection is opened, if not as its process. */
export type Guise =
  /** Each request carries its own proof. */
  | { kind: "signed" }
  | { kind: "pass"; pass: Pass }
  /** A daemon gives up its own rights for those of a caller whom it has checked. */
  | { kind: "for"; identity: Identity };

export interface Admission {
  /** Whom the call acts as. */
  user: string;
  identity?: Identity;
}

/** One connection's standing. It is looked at again now and then, so that a revocation reaches it. */
export interface Visit {
  identify(): Promise<Identity>;
  /**
   * Rejects as `accessDenied`.
   * @param subject A gRPC path, or an HTTP route.
   * @param user Whom it asks to act as, if anybody.
   */
  admit(subject: string, user: string): Promise<Admission>;
}

export interface Gate {
  meet(claim: Claim | undefined, host: string): Visit;
  /** What it answers itself, on every port. */
  routes: { path: string; answer(request: Buffer): Promise<Buffer> }[];
}
