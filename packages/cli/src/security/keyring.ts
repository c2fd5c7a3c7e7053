/** The files in a security directory: the cluster's authority, and what it has issued there. */
import { existsSync } from "node:fs";
import { chown, mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HowdahError, messageOf, roles, systemCode } from "@howdah/platform";
import { Authority } from "@howdah/security/issuing";
import { certificateFiles, readCertificateFile } from "@howdah/security/node";

/** A start renews a certificate that has less than this left. */
export const renewalMs = 90 * 86_400_000;

const rolesByFile = new Map([
  [certificateFiles.administrator, "administrator"],
  ...roles.map((role) => [`${role}.pem`, role] as const),
]);

/** Whole or not at all, since a daemon may read it at any moment. It keeps the owner that it had. */
export async function saveSecret(path: string, text: string | Buffer): Promise<void> {
  const [draft, old] = [`${path}.tmp`, await stat(path).catch(() => undefined)];
  await rm(draft, { force: true });
  await writeFile(draft, text, { mode: 0o600, flag: "wx", flush: true }).catch((cause: unknown) => {
    const problem = systemCode(cause) === "ENOENT" ? "its directory does not exist" : messageOf(cause);
    throw new HowdahError("ioFailure", `Cannot write ${path}: ${problem}.`, { cause });
  });
  if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid);
  await rename(draft, path);
}

/** All that one machine needs, by file name. The authority's key is not among it. */
export async function issueForMachine(
  authority: Authority,
  user: string,
  hosts: string[],
): Promise<Record<string, string>> {
  const issuing = [...rolesByFile].map(async ([file, role]) => [file, await authority.issue({ user, role, hosts })]);
  return { [certificateFiles.authority]: authority.certificate, ...Object.fromEntries(await Promise.all(issuing)) };
}

export async function saveForMachine(directory: string, files: Record<string, string>): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const [name, text] of Object.entries(files))
    await (name === certificateFiles.authority ? writeFile : saveSecret)(join(directory, name), text);
}

export class Keyring {
  static exists(directory: string): boolean {
    return existsSync(join(directory, certificateFiles.authority));
  }

  /** @param superUser Whom the daemons are, to each other and to HDFS. */
  static async create(directory: string, superUser: string, hosts: string[]): Promise<void> {
    const authority = await Authority.create();
    const { [certificateFiles.authority]: certificate = "", ...issued } = await issueForMachine(
      authority,
      superUser,
      hosts,
    );
    // The certificate comes last, since it is what says that the directory is whole.
    await saveForMachine(directory, {
      [certificateFiles.authorityKey]: authority.key,
      ...issued,
      [certificateFiles.authority]: certificate,
    });
  }

  static async open(directory: string): Promise<Keyring> {
    if (!Keyring.exists(directory))
      throw new HowdahError("notFound", `${directory} has no authority. To make one: howdah security init`);
    const read = (name: string): Promise<string> =>
      readFile(join(directory, name), "utf8").catch((cause: unknown) => {
        const cure = "Run this as the cluster's account, on the machine that has the authority's key";
        throw new HowdahError("accessDenied", `Cannot issue certificates: ${messageOf(cause)}. ${cure}.`, { cause });
      });
    return new Keyring(
      directory,
      new Authority(await read(certificateFiles.authority), await read(certificateFiles.authorityKey)),
    );
  }

  private constructor(
    readonly directory: string,
    readonly authority: Authority,
  ) {}

  get superUser(): string {
    return readCertificateFile(join(this.directory, certificateFiles.administrator)).user;
  }

  /** Resolves with the paths of those that it has replaced. */
  async renew({ withinMs = Number.POSITIVE_INFINITY } = {}): Promise<string[]> {
    const paths = [...rolesByFile.keys()].map((name) => join(this.directory, name)).filter((path) => existsSync(path));
    const due = paths.map(readCertificateFile).filter(({ expiresMs }) => expiresMs - Date.now() < withinMs);
    for (const { path, user, role, hosts } of due)
      await saveSecret(path, await this.authority.issue({ user, role, hosts }));
    return due.map(({ path }) => path);
  }
}
