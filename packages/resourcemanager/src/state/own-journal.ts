/** The journal of a ResourceManager that has no standby, on its own disk. */
import { join } from "node:path";
import { EditStore, Journal } from "@howdah/journal";
import {
  HowdahError,
  isError,
  type Lock,
  makeDirectoryDurably,
  type Platform,
  readManifest,
  writeManifest,
} from "@howdah/platform";
import { type Records, stateFormat } from "./records";

export class OwnJournal extends Journal {
  /** Gives what it holds to the records. */
  static async open(platform: Platform, directory: string, records: Records): Promise<OwnJournal> {
    const { disk } = platform;
    const [manifestPath, editsPath] = [join(directory, "VERSION"), join(directory, "edits")];
    await makeDirectoryDurably(disk, directory);
    const lock = await disk.lock(directory);
    try {
      const manifest = await readManifest<{ purgedTxId: number }>(disk, manifestPath, stateFormat);
      if (!manifest) {
        await EditStore.format(disk, editsPath);
        await writeManifest(disk, manifestPath, stateFormat, { purgedTxId: 0 });
      }
      const edits = await EditStore.open(disk, editsPath, manifest?.purgedTxId ?? 0, (record) => records.take(record));
      return new OwnJournal(platform, edits, manifestPath, lock);
    } catch (error) {
      await lock.release();
      if (!isError(error, "corrupt")) throw error;
      throw new HowdahError(
        "corrupt",
        `${error.message} To start without the applications in it: yarn resourcemanager -format-state-store`,
      );
    }
  }

  private constructor(
    private readonly platform: Platform,
    private readonly edits: EditStore,
    private readonly manifestPath: string,
    private readonly lock: Lock,
  ) {
    super(edits, platform.clock, platform.halt);
  }

  async purgeThrough(purgedTxId: number): Promise<void> {
    await writeManifest(this.platform.disk, this.manifestPath, stateFormat, { purgedTxId });
    await this.edits.purgeThrough(purgedTxId);
  }

  async close(): Promise<void> {
    await this.synced();
    await this.edits.close();
    await this.lock.release();
  }
}
