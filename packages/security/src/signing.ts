/** Signatures whose keys roll. What is signed travels as its key's id, an HMAC-SHA256, and then its own bytes. */
import { createHmac, timingSafeEqual } from "node:crypto";
import type { Clock } from "@howdah/platform";
import type { SigningKey } from "@howdah/rpc/generated/rpc";

const idBytes = 6;
const headBytes = idBytes + 32;

export function hmac(key: Buffer, content: Buffer | string): Buffer {
  return createHmac("sha256", key).update(content).digest();
}

export function isSame(a: Buffer, b: Buffer): boolean {
  return a.length === b.length && timingSafeEqual(a, b);
}

/** A key for each period. Its seed never leaves the process, so a key that leaks tells nothing of the others. */
export class RollingKeys {
  private readonly bornMs: number;
  private known: { period: number; signing: SigningKey; all: SigningKey[] } | undefined;

  /** @param terms `lifeMs` is how long a signature must stay good. */
  constructor(
    private readonly clock: Clock,
    private readonly seed: Buffer,
    private readonly terms: { periodMs: number; lifeMs: number },
  ) {
    this.bornMs = clock.monotonicMs();
  }

  /** Those whose signatures may still be good, and the next, so that nobody meets a key before they have it. */
  get published(): SigningKey[] {
    return this.current().all;
  }

  sign(body: Buffer): Buffer {
    const [{ signing }, id] = [this.current(), Buffer.alloc(idBytes)];
    id.writeUIntBE(signing.id, 0, idBytes);
    return Buffer.concat([id, hmac(signing.secret, body), body]);
  }

  private current(): { signing: SigningKey; all: SigningKey[] } {
    const { periodMs, lifeMs } = this.terms;
    const ageMs = this.clock.monotonicMs() - this.bornMs;
    const period = Math.floor(ageMs / periodMs);
    if (this.known?.period === period) return this.known;
    const keyOf = (index: number): SigningKey => ({
      id: hmac(this.seed, `id ${index}`).readUIntBE(0, idBytes),
      secret: hmac(this.seed, `secret ${index}`),
      expiresMs: Math.ceil(this.clock.nowMs() - ageMs + (index + 1) * periodMs + lifeMs),
    });
    const oldest = Math.max(0, period - Math.ceil(lifeMs / periodMs));
    const all = Array.from({ length: period + 2 - oldest }, (_, index) => keyOf(oldest + index));
    this.known = { period, signing: keyOf(period), all };
    return this.known;
  }
}

/** Gives what was signed, if one of the keys has signed it. */
export function openSigned(keys: SigningKey[], token: Buffer | undefined): Buffer | undefined {
  if (!token || token.length <= headBytes) return undefined;
  const [key, body] = [keys.find(({ id }) => id === token.readUIntBE(0, idBytes)), token.subarray(headBytes)];
  return key && isSame(token.subarray(idBytes, headBytes), hmac(key.secret, body)) ? body : undefined;
}
