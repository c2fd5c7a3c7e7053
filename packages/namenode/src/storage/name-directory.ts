/**
 * One copy of all that the NameNode stores: who the cluster is, its images, and the edits since the oldest.
 * With a journal's id in its identity, the edits are on the JournalNodes instead.
 */
import { join } from "node:path";
import { EditStore } from "@howdah/journal";
import { type Lock, lockName, makeDirectoryDurably, type Platform } from "@howdah/platform";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { Namespace } from "../namespace/namespace";
import type { Image } from "./image";
import { ImageDirectory } from "./image-directory";

// New content is built here and then renamed, so a crash leaves the old or the new.
const draftName = "formatting.tmp";
const outdatedName = "outdated.tmp";

export class NameDirectory {
  readonly images: ImageDirectory;
  /** Once it is loaded or filled. */
  edits: EditStore | undefined;
  private held: Lock | undefined;
  private readonly editsPath: string;

  constructor(
    private readonly platform: Platform,
    readonly path: string,
  ) {
    this.images = new ImageDirectory(platform.disk, join(path, "current"));
    this.editsPath = join(path, "current", "edits");
  }

  async lock(): Promise<void> {
    await makeDirectoryDurably(this.platform.disk, this.path);
    this.held = await this.platform.disk.lock(this.path);
  }

  /** The name of something in it, unless it is as good as empty. */
  async firstEntry(): Promise<string | undefined> {
    return (await this.platform.disk.list(this.path)).find(
      (name) => ![lockName, draftName, "lost+found"].includes(name),
    );
  }

  readEpoch(): Promise<number> {
    return EditStore.readEpoch(this.platform.disk, this.editsPath);
  }

  /** The edits since each kept image are kept too, so an older one gives the same namespace. */
  async load({ journalId }: ClusterIdentity): Promise<{ namespace: Namespace; imageTxId: number; lastTxId: number }> {
    const { disk, log } = this.platform;
    // A process that was killed leaves names that a power cut can still take.
    for (const directory of [this.path, this.images.path]) await disk.syncDirectory(directory);
    const { namespace, txId, damagedTxIds } = await this.images.loadNewestWhole(log);
    if (!journalId) this.edits = await EditStore.open(disk, this.editsPath, txId, (record) => namespace.replay(record));
    const lastTxId = this.edits?.lastTxId ?? txId;
    const edits = journalId ? "" : `, and ${lastTxId - txId} more from the edit log`;
    log.info(`Loaded the image at transaction ${txId}${edits} in ${this.path}`);
    // They are set aside, or the next checkpoint would count on them and purge the image that is whole.
    for (const path of damagedTxIds.map((id) => this.images.imagePath(id))) await disk.rename(path, `${path}.damaged`);
    return { namespace, imageTxId: txId, lastTxId };
  }

  /** Replaces its content with an image and an empty log. What may still be needed is set aside, and the rest removed. */
  async fill(
    identity: ClusterIdentity,
    image: Image,
    { epoch, keepsOld }: { epoch: number; keepsOld: boolean },
  ): Promise<void> {
    const { disk, clock, log } = this.platform;
    const draft = new ImageDirectory(disk, join(this.path, draftName));
    const old = join(this.path, keepsOld ? `replaced-${clock.nowMs()}` : outdatedName);
    await this.edits?.close();
    this.edits = undefined;
    await disk.remove(draft.path);
    if (identity.journalId) await makeDirectoryDurably(disk, draft.path);
    else await EditStore.format(disk, join(draft.path, "edits"), { epoch, txId: image.txId });
    await draft.save(image, 1);
    await draft.writeIdentity(identity);
    if ((await disk.list(this.path)).includes("current")) {
      await disk.remove(old);
      await disk.rename(this.images.path, old);
      await disk.syncDirectory(this.path);
      if (keepsOld) log.warn(`What ${this.images.path} held is now in ${old}`);
    }
    await disk.rename(draft.path, this.images.path);
    await disk.syncDirectory(this.path);
    await disk.remove(join(this.path, outdatedName));
    if (!identity.journalId) this.edits = await EditStore.open(disk, this.editsPath, image.txId, () => {});
  }

  async close(): Promise<void> {
    // All that it has acknowledged is synced, so a failure here loses nothing.
    await Promise.allSettled([this.edits?.close()]);
    await this.held?.release();
    [this.edits, this.held] = [undefined, undefined];
  }
}
