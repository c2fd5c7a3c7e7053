import { join } from "node:path";
import { type Configuration, settings } from "@howdah/config";
import { type Lock, messageOf, type Platform, randomId, readManifest, writeManifest } from "@howdah/platform";

const format = { name: "NodeManager directory", version: 1 };

/** Where on the node's disks each application works. */
export class Directories {
  private turn = 0;

  static async open(platform: Platform, config: Configuration): Promise<Directories> {
    const { disk, random } = platform;
    const localRoots = config.get(settings.localDirectories);
    const locks: Lock[] = [];
    for (const root of localRoots) {
      await disk.makeDirectory(root);
      locks.push(await disk.lock(root));
      // No container outlives its NodeManager, so what is here belongs to nobody.
      await disk.remove(join(root, "appcache"));
    }
    const versionPath = join(localRoots[0] as string, "VERSION");
    const stored = await readManifest<{ nodeUuid: string }>(disk, versionPath, format);
    const nodeUuid = stored?.nodeUuid ?? randomId(random);
    if (!stored) await writeManifest(disk, versionPath, format, { nodeUuid });

    return new Directories(platform, nodeUuid, localRoots, config.get(settings.minFreeDiskMb), locks);
  }

  private constructor(
    private readonly platform: Platform,
    readonly nodeUuid: string,
    private readonly localRoots: string[],
    private readonly minFreeMb: number,
    private readonly locks: Lock[],
  ) {}

  /** An application's directory on each disk. They last as long as it does, so map output can stay there. */
  ofApplication(applicationId: string): string[] {
    return this.localRoots.map((root) => join(root, "appcache", applicationId));
  }

  /** A new path among the application's files, on the next disk in turn. */
  place(applicationId: string, name: string): string {
    return join(this.ofApplication(applicationId)[this.turn++ % this.localRoots.length] as string, name);
  }

  /** Why a container could not work here. Empty if it could. */
  async problem(): Promise<string> {
    for (const root of this.localRoots) {
      try {
        const { freeBytes } = await this.platform.disk.space(root);
        if (freeBytes < this.minFreeMb * 2 ** 20)
          return `the disk of ${root} is full: under ${this.minFreeMb} MB is free`;
      } catch (error) {
        return `the disk of ${root} has failed: ${messageOf(error)}`;
      }
    }
    return "";
  }

  /** Nothing depends on it, so a failure is only logged. */
  async discard(paths: string[]): Promise<void> {
    const { disk, log } = this.platform;
    for (const path of paths) {
      await disk.remove(path).catch((error: unknown) => log.warn(`Cannot remove ${path}: ${messageOf(error)}`));
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.locks.map((lock) => lock.release()));
  }
}
