/**
 * Encrypts a process's connections. Any daemon of the cluster is trusted under any name, since workers are dialled by
 * address and through tunnels. A user's certificate is not made out for serving, so no handshake takes it for a daemon.
 */
import { constants } from "node:crypto";
import { once } from "node:events";
import type { Socket } from "node:net";
import * as tls from "node:tls";
import type { Configuration } from "@howdah/config";
import { type Address, type ByteStream, type Claim, HowdahError, messageOf, systemCode } from "@howdah/platform";
import { DuplexStream } from "@howdah/platform/node";
import { type Guise, ipcMark } from "@howdah/rpc";
import { type Encryption, tlsRequired } from "@howdah/rpc/grpc";
import { passFor } from "../applications";
import { describeCertificate } from "./certificates";
import { type Credential, credentialOf } from "./credentials";
import { ticketFor } from "./kerberos";

const handshakeMark = 0x16;
const handshakeLimitMs = 10_000;
// A pre-shared key needs a suite with SHA-256.
const protocol = { minVersion: "TLSv1.3", ciphers: "TLS_AES_128_GCM_SHA256:TLS_CHACHA20_POLY1305_SHA256" } as const;
const plainTextRefusal = `${tlsRequired}\r\nconnection: close\r\n\r\nThis cluster is secure. Use https:// or swebhdfs://.\n`;

const flaws: Record<string, string> = {
  CERT_HAS_EXPIRED: "it has expired",
  CERT_NOT_YET_VALID: "it is not valid yet, so a clock is wrong",
  INVALID_PURPOSE: "it is not a daemon's",
};

const flawOf = (code: unknown): string => flaws[String(code)] ?? `another authority has signed it (${code})`;

type Keys = { key?: string; cert?: string; ca: string };

export class Tls implements Encryption {
  /** What a client of Hadoop's is told, which cannot be done from here. */
  refuseIpc: ((stream: ByteStream) => void) | undefined;
  private readonly contexts = new Map<boolean, { mark: string; context: tls.SecureContext }>();

  constructor(private readonly config: Configuration) {}

  acceptor(wanted: string, onSecure: (socket: tls.TLSSocket, claim: Claim) => void): (socket: Socket) => void {
    const passNames = new WeakMap<tls.TLSSocket, string>();
    let current: { cert: string | undefined; server: tls.Server } | undefined;
    const serverNow = (): tls.Server => {
      const credential = this.credential();
      const { cert } = keysOf(credential);
      if (current && current.cert === cert) return current.server;
      const applicationKey = credential.kind === "token" ? credential.applicationKey : undefined;
      const pskCallback = (socket: tls.TLSSocket, name: string): Buffer => {
        passNames.set(socket, name);
        return passFor(applicationKey as Buffer, name).key;
      };
      const server = tls.createServer({
        ...protocol,
        // A session that is resumed shows nothing anew.
        secureOptions: constants.SSL_OP_NO_TICKET,
        handshakeTimeout: handshakeLimitMs,
        ALPNProtocols: [wanted],
        ...(applicationKey ? { pskCallback } : { ...keysOf(credential), requestCert: true, rejectUnauthorized: false }),
      });
      server.on("tlsClientError", (_, socket) => socket.destroy());
      server.on("secureConnection", (socket) => {
        socket.on("error", () => socket.destroy());
        onSecure(socket, applicationKey ? { passName: passNames.get(socket) } : claimOf(socket));
      });
      current = { cert, server };
      return server;
    };
    return (socket) => {
      socket.on("error", () => socket.destroy()).setTimeout(handshakeLimitMs, () => socket.destroy());
      socket.once("data", (opening: Buffer) => {
        if (opening[0] === handshakeMark) {
          socket.pause().setTimeout(0).unshift(opening);
          serverNow().emit("connection", socket);
        } else if (opening[0] === ipcMark && this.refuseIpc) this.refuseIpc(new DuplexStream(socket));
        else socket.end(plainTextRefusal);
      });
    };
  }

  async connect(socket: Socket, options: { protocol?: string; guise?: Guise; isAnonymous?: boolean }): Promise<Socket> {
    const { guise, isAnonymous = false } = options;
    const pass = guise?.kind === "pass" ? guise.pass : undefined;
    let secure: tls.TLSSocket | undefined;
    try {
      secure = tls.connect({
        socket,
        secureContext: this.contextFor(isAnonymous || pass !== undefined),
        ALPNProtocols: options.protocol ? [options.protocol] : undefined,
        checkServerIdentity: () => undefined,
        ...(pass && { pskCallback: () => ({ identity: pass.name, psk: pass.key }) }),
      });
      secure.on("error", () => socket.destroy());
      await once(secure, "secureConnect", { signal: AbortSignal.timeout(handshakeLimitMs) });
      return secure;
    } catch (cause) {
      socket.destroy();
      if (cause instanceof HowdahError) throw cause;
      if (secure?.authorizationError)
        throw new HowdahError("accessDenied", `its certificate is refused: ${flawOf(secure.authorizationError)}`);
      throw new HowdahError("unreachable", `its handshake has failed (${systemCode(cause) ?? messageOf(cause)})`, {
        cause,
      });
    }
  }

  async authorization({ host }: Address, guise?: Guise): Promise<string | undefined> {
    if (guise?.kind === "for") return `For ${Buffer.from(JSON.stringify(guise.identity)).toString("base64url")}`;
    const credential = this.credential();
    if (guise || credential.kind === "certificate") return undefined;
    if (credential.kind === "token") return `Bearer ${credential.token}`;
    return `Negotiate ${(await ticketFor(this.config, host)).ticket}`;
  }

  /** The certificate of the cluster's authority. */
  get authority(): string {
    return this.credential().ca;
  }

  private credential(): Exclude<Credential, { kind: "none" }> {
    const credential = credentialOf(this.config);
    if (credential.kind === "none") throw new HowdahError("accessDenied", credential.problem);
    return credential;
  }

  private contextFor(isAnonymous: boolean): tls.SecureContext {
    const keys = isAnonymous ? { ca: this.authority } : keysOf(this.credential());
    const [mark, known] = [JSON.stringify(keys), this.contexts.get(isAnonymous)];
    if (known?.mark === mark) return known.context;
    const context = tls.createSecureContext({ ...protocol, ...keys });
    this.contexts.set(isAnonymous, { mark, context });
    return context;
  }
}

function keysOf(credential: Exclude<Credential, { kind: "none" }>): Keys {
  const { ca } = credential;
  return credential.kind === "certificate" ? { key: credential.key, cert: credential.cert, ca } : { ca };
}

function claimOf(socket: tls.TLSSocket): Claim {
  const shown = socket.getPeerX509Certificate();
  if (!shown) return {};
  return socket.authorized ? { certificate: describeCertificate(shown) } : { flaw: flawOf(socket.authorizationError) };
}
