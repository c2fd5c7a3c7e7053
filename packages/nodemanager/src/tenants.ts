/** Each application's directories on this node, with its token, its key and its account. */
import { join } from "node:path";
import { type Platform, Turns, withFile } from "@howdah/platform";
import type { ApplicationSecrets, Grant } from "@howdah/rpc/generated/yarn";
import { formatTokenFile, parseTokenFile, tokenFileSecrets } from "@howdah/security";
import { Cell, type Confinement } from "./confinement";
import { type Directories, outputDirectory } from "./directories";

export interface Security {
  /** The certificate of the cluster's authority. */
  authority: string;
  confinement: Confinement | undefined;
}

export interface Tenant {
  cell: Cell | undefined;
  /** For the environment of its containers. */
  variables: Record<string, string>;
}

const tokenFile = "container_tokens";

export class Tenants {
  private readonly keys = new Map<string, Buffer>();
  private readonly turns = new Turns<string>();

  constructor(
    private readonly platform: Platform,
    private readonly directories: Directories,
    private readonly security: Security | undefined,
  ) {}

  readonly keyOf = (applicationId: string): Buffer | undefined => this.keys.get(applicationId);

  /** Makes the directories of a container, and of its application. */
  async admit(grant: Grant, secrets: ApplicationSecrets | undefined, workDirectory: string): Promise<Tenant> {
    const { directories, security, platform } = this;
    const { confinement } = security ?? {};
    const homes = directories.ofApplication(grant.applicationId, directories.disks.usable);
    const outputs = homes.map(outputDirectory);
    const cell = confinement && new Cell(confinement, await confinement.accountFor(grant));
    await Promise.all([workDirectory, ...outputs].map((path) => platform.disk.makeDirectory(path)));
    const variables = { HOME: workDirectory, PWD: workDirectory, LOCAL_DIRS: outputs.join(",") };
    if (!security || !secrets) return { cell, variables };

    const home = join(workDirectory, "..");
    for (const path of new Set([home, ...homes])) await cell?.show(path);
    for (const path of outputs) await cell?.handOver(path);
    const path = join(home, tokenFile);
    await this.turns.take(path, () => this.writeTokenFile(path, secrets, security));
    this.keys.set(grant.applicationId, secrets.key);
    return { cell, variables: { ...variables, HADOOP_TOKEN_FILE_LOCATION: path } };
  }

  /** For the map output that an earlier NodeManager has served. */
  async recover(applicationId: string): Promise<void> {
    if (!this.security) return;
    for (const home of this.directories.ofApplication(applicationId)) {
      const key = (await this.readSecrets(join(home, tokenFile)))?.[tokenFileSecrets.applicationKey];
      if (key) this.keys.set(applicationId, key);
    }
  }

  async evict(applicationId: string): Promise<void> {
    const homes = this.directories.ofApplication(applicationId);
    this.keys.delete(applicationId);
    for (const home of homes) await this.security?.confinement?.evict(home);
    await this.directories.discard(homes);
  }

  private async writeTokenFile(
    path: string,
    { token, key }: ApplicationSecrets,
    { authority }: Security,
  ): Promise<void> {
    const { disk } = this.platform;
    if (await this.readSecrets(path)) return;
    const secrets = { [tokenFileSecrets.authority]: Buffer.from(authority), [tokenFileSecrets.applicationKey]: key };
    await disk.remove(path);
    await withFile(disk.open(path, "create"), (file) => file.write(formatTokenFile({ token, secrets }), 0));
  }

  /** One that is spoilt counts as absent. */
  private readSecrets(path: string): Promise<Record<string, Buffer> | undefined> {
    const reading = this.platform.disk.readFile(path).then((bytes) => bytes && parseTokenFile(bytes, path).secrets);
    return reading.catch(() => undefined);
  }
}
