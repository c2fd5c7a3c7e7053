/** Delegation tokens and their files, laid out as Hadoop's are, so that its clients can carry them. */
import { createHash } from "node:crypto";
import { HowdahError } from "@howdah/platform";

const tokenKind = "SWEBHDFS delegation";
const fileMagic = Buffer.from("HDTS\0");

/** The names of what a token's file holds besides. */
export const tokenFileSecrets = { authority: "howdah.authority", applicationKey: "howdah.application" };

export interface TokenFacts {
  owner: string;
  renewer: string;
  issuedMs: number;
  notAfterMs: number;
}

export interface TokenFile {
  token: string;
  /** Where a client of Hadoop's is to use it, as ADDRESS:PORT. */
  service?: string;
  secrets: Record<string, Buffer>;
}

/** Hadoop's variable length form, of a number that is not below zero. */
function number(value: number): Buffer {
  if (value <= 127) return Buffer.of(value);
  const hex = value.toString(16);
  const digits = Buffer.from(hex.padStart(hex.length + (hex.length % 2), "0"), "hex");
  return Buffer.concat([Buffer.of(0x90 - digits.length), digits]);
}

function sized(...parts: (Buffer | string)[]): Buffer {
  return Buffer.concat(parts.flatMap((part) => [number(Buffer.byteLength(part)), Buffer.from(part)]));
}

class Reader {
  constructor(
    private rest: Buffer,
    private readonly refusal: string,
  ) {}

  bytes(count = this.number()): Buffer {
    if (count < 0 || count > this.rest.length) throw new HowdahError("accessDenied", this.refusal);
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  number(): number {
    const first = this.bytes(1).readUInt8();
    return first <= 127 ? first : this.bytes(0x90 - first).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  /** A token's identifier and password. */
  token(): [Buffer, Buffer] {
    const [identifier, password, _kind, _service] = [this.bytes(), this.bytes(), this.bytes(), this.bytes()];
    return [identifier, password];
  }
}

const malformed = "That is not a token: it may have been cut short or altered.";

const partsOf = (text: string): [Buffer, Buffer] => new Reader(Buffer.from(text, "base64url"), malformed).token();

const textOf = (parts: Buffer[]): string => sized(...parts, tokenKind, "").toString("base64url");

export function formatToken({ owner, renewer, issuedMs, notAfterMs }: TokenFacts, password: Buffer): string {
  // A version first. No real user, sequence number or key id is needed.
  const identifier = [Buffer.of(0), sized(owner, renewer, ""), ...[issuedMs, notAfterMs, 0, 0].map(number)];
  return textOf([Buffer.concat(identifier), password]);
}

/** What it says of itself, which only the NameNode can confirm. */
export function describeToken(text: string): TokenFacts {
  const reader = new Reader(partsOf(text)[0].subarray(1), malformed);
  const [owner = "", renewer = ""] = [reader.bytes(), reader.bytes(), reader.bytes()].map(String);
  return { owner, renewer, issuedMs: reader.number(), notAfterMs: reader.number() };
}

/** Clients rewrite a token's kind and service, so those do not count. */
export function digestOfToken(text: string): string {
  return createHash("sha256")
    .update(sized(...partsOf(text)))
    .digest("hex");
}

export function formatTokenFile({ token, service = "", secrets }: TokenFile): Buffer {
  const named = Object.entries(secrets);
  const ofToken = sized(service, ...partsOf(token), tokenKind, service);
  return Buffer.concat([fileMagic, number(1), ofToken, number(named.length), sized(...named.flat())]);
}

export function parseTokenFile(bytes: Buffer, path: string): TokenFile {
  const refusal = `${path} is not a file with one token, as hdfs fetchdt writes it.`;
  const reader = new Reader(bytes, refusal);
  if (!reader.bytes(fileMagic.length).equals(fileMagic) || reader.number() !== 1)
    throw new HowdahError("accessDenied", refusal);
  const file: TokenFile = { service: String(reader.bytes()), token: textOf(reader.token()), secrets: {} };
  for (let left = reader.number(); left > 0; left--) file.secrets[String(reader.bytes())] = reader.bytes();
  return file;
}
