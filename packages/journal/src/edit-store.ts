/**
 * One copy of a log of records under consecutive txids, kept in `level` as one entry for each batch.
 * LevelDB drops damaged data without a word, so the highest synced txid is also kept outside it (see watermark.ts),
 * and a gap or a shortfall stops the replay.
 */
import { join } from "node:path";
import { type Disk, HowdahError, invariant, makeDirectoryDurably, type Store, Turns } from "@howdah/platform";
import { decodeBatch, encodeBatch, keyOf, numberIn } from "./batches";
import { type Mark, Watermark } from "./watermark";

export class EditStore {
  lastTxId = 0;
  private readonly turns = new Turns();

  /** Makes an empty log that goes on from the mark. */
  static async format(disk: Disk, directory: string, mark: Mark = { epoch: 0, txId: 0 }): Promise<void> {
    await makeDirectoryDurably(disk, join(directory, "level"));
    await Watermark.create(disk, join(directory, "watermark"), mark);
  }

  static async readEpoch(disk: Disk, directory: string): Promise<number> {
    const watermark = await Watermark.open(disk, join(directory, "watermark"));
    await watermark.close();
    return watermark.mark.epoch;
  }

  /** Gives every record after `afterTxId` to `replay`, in order, and leaves the store ready for a new writer. */
  static async open(
    disk: Disk,
    directory: string,
    afterTxId: number,
    replay: (record: Buffer) => void,
  ): Promise<EditStore> {
    const watermark = await Watermark.open(disk, join(directory, "watermark"));
    const openStore = (): Promise<Store> => disk.openStore(join(directory, "level"));
    let edits: EditStore | undefined;
    try {
      edits = new EditStore(await openStore(), openStore, watermark);
      await edits.replay(afterTxId, replay, directory);
      await edits.advanceEpoch();
      return edits;
    } catch (error) {
      await (edits ?? watermark).close();
      throw error;
    }
  }

  private constructor(
    private store: Store,
    private readonly openStore: () => Promise<Store>,
    private readonly watermark: Watermark,
  ) {}

  append(firstTxId: number, records: Buffer[]): Promise<void> {
    return this.turns.take(undefined, async () => {
      invariant(firstTxId === this.lastTxId + 1, "the edit log has no gaps");
      const lastTxId = this.lastTxId + records.length;
      // In this order, a crash between the two leaves extra records and never looks like damage.
      await this.store.put([[keyOf(lastTxId), encodeBatch(records)]]);
      await this.watermark.advance({ txId: lastTxId });
      this.lastTxId = lastTxId;
    });
  }

  advanceEpoch(): Promise<void> {
    const { watermark } = this;
    return this.turns.take(undefined, () =>
      watermark.advance({ epoch: watermark.mark.epoch + 1, txId: this.lastTxId }),
    );
  }

  /** When it opens, LevelDB turns its log into a finished table and starts another. */
  roll(): Promise<void> {
    return this.turns.take(undefined, async () => {
      await this.store.close();
      this.store = await this.openStore();
    });
  }

  /** Drops the batches that end at or before the txid. */
  purgeThrough(txId: number): Promise<void> {
    return this.store.clear({ lt: keyOf(txId + 1) });
  }

  async close(): Promise<void> {
    await Promise.all([this.store.close(), this.watermark.close()]);
  }

  private async replay(afterTxId: number, apply: (record: Buffer) => void, directory: string): Promise<void> {
    const damaged = (lastNeededTxId: number): HowdahError =>
      new HowdahError(
        "corrupt",
        `The edit log in ${directory} is damaged: transactions ${this.lastTxId + 1} to ${lastNeededTxId} ` +
          "were written but cannot be read. Restore the directory from a copy.",
      );
    this.lastTxId = afterTxId;
    for await (const [key, value] of this.store.entriesFrom(keyOf(afterTxId + 1))) {
      const batchEnd = numberIn(key);
      const records = decodeBatch(value);
      if (!records) throw damaged(batchEnd);
      const beforeTxId = batchEnd - records.length;
      if (beforeTxId > this.lastTxId) throw damaged(beforeTxId);
      // The first batch may begin with records that are not asked for.
      for (const record of records.slice(this.lastTxId - beforeTxId)) apply(record);
      this.lastTxId = batchEnd;
    }
    if (this.lastTxId < this.watermark.mark.txId) throw damaged(this.watermark.mark.txId);
  }
}
