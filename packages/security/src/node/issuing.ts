/** The cluster's certificate authority. */
import "reflect-metadata";
import { createPrivateKey, KeyObject, randomBytes, webcrypto } from "node:crypto";
import { isIP } from "node:net";
import * as x509 from "@peculiar/x509";
import { isDaemonRole } from "../rules";

export { parseCertificateFile } from "./certificates";

const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const dayMs = 86_400_000;
const authorityDays = 20 * 365;
// So that a tunnel to a daemon's port is as good as the port.
const loopbackNames = ["localhost", "127.0.0.1"];

const usualDays = 365;

export interface Subject {
  user: string;
  role: string;
  /** The names and addresses of a daemon's machine. */
  hosts?: string[];
  days?: number;
}

const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
  webcrypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);

const pemOf = (key: webcrypto.CryptoKey): string =>
  String(KeyObject.from(key).export({ type: "pkcs8", format: "pem" }));

function termsFor(days: number): {
  serialNumber: string;
  notBefore: Date;
  notAfter: Date;
  signingAlgorithm: typeof algorithm;
} {
  const nowMs = Date.now();
  return {
    serialNumber: `01${nowMs.toString(16).padStart(12, "0")}${randomBytes(8).toString("hex")}`,
    notBefore: new Date(nowMs - dayMs),
    notAfter: new Date(nowMs + days * dayMs),
    signingAlgorithm: algorithm,
  };
}

export class Authority {
  static async create(): Promise<Authority> {
    const keys = await newKeys();
    const certificate = await x509.X509CertificateGenerator.createSelfSigned({
      ...termsFor(authorityDays),
      name: [{ CN: [`Howdah cluster ${randomBytes(4).toString("hex")}`] }],
      keys,
      extensions: [
        new x509.BasicConstraintsExtension(true, 0, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
      ],
    });
    return new Authority(`${certificate.toString("pem")}\n`, pemOf(keys.privateKey));
  }

  /** Both in PEM. */
  constructor(
    readonly certificate: string,
    readonly key: string,
  ) {}

  /** Gives the text of a credential. */
  async issue({ user, role, hosts = [], days = usualDays }: Subject): Promise<string> {
    const [own, keys] = [new x509.X509Certificate(this.certificate), await newKeys()];
    const { clientAuth, serverAuth } = x509.ExtendedKeyUsage;
    const names = [...new Set([...hosts, ...loopbackNames])].map(
      (value) => ({ type: isIP(value) ? "ip" : "dns", value }) as const,
    );
    const forDaemon = [
      new x509.ExtendedKeyUsageExtension([clientAuth, serverAuth]),
      new x509.SubjectAlternativeNameExtension(names),
    ];
    const keyBytes = createPrivateKey(this.key).export({ type: "pkcs8", format: "der" });
    const certificate = await x509.X509CertificateGenerator.create({
      ...termsFor(days),
      subject: [{ OU: [role] }, { CN: [user] }],
      issuer: own.subjectName,
      publicKey: keys.publicKey,
      signingKey: await webcrypto.subtle.importKey("pkcs8", keyBytes, algorithm, false, ["sign"]),
      extensions: [
        new x509.BasicConstraintsExtension(false, undefined, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
        ...(isDaemonRole(role) ? forDaemon : [new x509.ExtendedKeyUsageExtension([clientAuth])]),
      ],
    });
    return `${pemOf(keys.privateKey)}${certificate.toString("pem")}\n${this.certificate}`;
  }
}
