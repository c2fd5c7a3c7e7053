import type { Address } from "./address";

/** What a certificate of the cluster's authority says. */
export interface Certified {
  user: string;
  /** "user", "administrator", or a daemon's. */
  role: string;
  issuedMs: number;
  expiresMs: number;
}

/** What the other end of an encrypted connection has shown. */
export interface Claim {
  certificate?: Certified;
  /** Why the certificate that it has shown counts for nothing. */
  flaw?: string;
  /** As in HTTP. It has not been checked. */
  authorization?: string;
  passName?: string;
}

/** A TCP connection for bulk data. The caller owns every buffer, so a transfer allocates nothing per packet. */
export interface ByteStream {
  claim?: Claim;
  /** Fills the target, or rejects as `unreachable` when the stream ends first. One read at a time. */
  read(target: Uint8Array): Promise<void>;
  /** The same, but resolves with the count as soon as there is a byte. */
  readSome(target: Uint8Array): Promise<number>;
  /** Resolves when the parts may be reused. */
  write(...parts: Uint8Array[]): Promise<void>;
  close(): void;
}

export interface Listener {
  /** With the real port, when port 0 was asked for. */
  address: Address;
  /** Also closes the connections that are still open. */
  close(): Promise<void>;
}

export interface Network {
  /** @param options Anonymously, a daemon lends none of its rights to what it relays. */
  connect(address: Address, options?: { isAnonymous: boolean }): Promise<ByteStream>;
  listen(address: Address, accept: (stream: ByteStream) => void): Promise<Listener>;
}
