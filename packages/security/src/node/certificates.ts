/** A credential is one PEM file: a key, its certificate, and that of the cluster's authority. */
import { X509Certificate } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Configuration, settings } from "@howdah/config";
import { type Certified, HowdahError, messageOf, systemCode } from "@howdah/platform";

/** In the security directory. A daemon's is ROLE.pem. */
export const certificateFiles = { authority: "ca.pem", authorityKey: "ca-key.pem", administrator: "admin.pem" };

export interface CertificateFile extends Certified {
  path: string;
  key: string;
  cert: string;
  ca: string;
  /** Those that it may serve as. */
  hosts: string[];
}

export function securityDirectory(config: Configuration): string {
  const { source = "" } =
    config.properties.find(({ name }) => name.toLowerCase() === settings.authentication.name) ?? {};
  const base = source.endsWith(".xml") ? dirname(source) : (process.env.HADOOP_CONF_DIR ?? "");
  return resolve(base, config.get(settings.securityDirectory));
}

/** Its serial number opens with the time of issue, since its validity starts earlier to allow for slow clocks. */
export function describeCertificate({ subject, serialNumber, validTo }: X509Certificate): Certified {
  const [user = "", role = ""] = ["CN", "OU"].map((field) => RegExp(`^${field}=(.*)$`, "m").exec(subject)?.[1]);
  return { user, role, issuedMs: Number.parseInt(serialNumber.slice(2, 14), 16), expiresMs: Date.parse(validTo) };
}

export function parseCertificateFile(text: string, path: string): CertificateFile {
  const blocksOf = (kind: string): string[] =>
    (text.match(RegExp(`-----BEGIN ${kind}-----[^-]+-----END ${kind}-----`, "g")) ?? []).map((block) =>
      block.replace(/\s*\n\s*/g, "\n"),
    );
  const [[key], [cert, ca]] = [blocksOf("PRIVATE KEY"), blocksOf("CERTIFICATE")];
  try {
    if (!key || !cert || !ca) throw new Error("it needs a key and two certificates");
    const own = new X509Certificate(cert);
    const hosts = own.subjectAltName?.split(", ").map((name) => name.replace(/^[^:]+:/, "")) ?? [];
    return { ...describeCertificate(own), path, key, cert, ca, hosts };
  } catch (cause) {
    throw new HowdahError("accessDenied", `${path} is not a Howdah credential: ${messageOf(cause)}.`, { cause });
  }
}

const cache = new Map<string, { mark: string; file: CertificateFile }>();

/** It is read again when it has changed, which is how a renewal reaches a daemon that runs. */
export function readCertificateFile(path: string): CertificateFile {
  const known = cache.get(path);
  try {
    const { ino, mtimeMs } = statSync(path);
    const mark = `${ino} ${mtimeMs}`;
    if (known?.mark === mark) return known.file;
    const file = parseCertificateFile(readFileSync(path, "utf8"), path);
    cache.set(path, { mark, file });
    return file;
  } catch (cause) {
    // It may be in the middle of being replaced.
    if (known) return known.file;
    if (cause instanceof HowdahError) throw cause;
    const problem = systemCode(cause) === "ENOENT" ? "there is no such file" : messageOf(cause);
    throw new HowdahError("accessDenied", `Cannot read the credential ${path}: ${problem}.`, { cause });
  }
}
