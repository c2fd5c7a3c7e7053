/**
 * A JournalNode's copy of one journal, on its disk. Each batch bears the epoch in which it was first written.
 * Always true: it has no gap, and all that its history shows is synced. The caller makes one change at a time.
 */
import { join } from "node:path";
import { crc32 } from "node:zlib";
import {
  type Disk,
  HowdahError,
  makeDirectoryDurably,
  readManifest,
  type Store,
  writeManifest,
} from "@howdah/platform";
import type { Batch, LogPosition, Stretch } from "@howdah/rpc/generated/journalnode";
import { decodeBatch, encodeBatch, keyOf, numberIn } from "../batches";
import { History } from "../history";
import { Watermark } from "../watermark";

const format = { name: "journal directory", version: 1 };
const stretchBytes = 1024 * 1024;

interface Manifest {
  owner: string;
  start: LogPosition;
  /** The last writer's, which must be waited out after a restart. */
  leaseMs: number;
}

export class Copy {
  readonly history: History;
  /** It has its VERSION file. Until then, a restart finds nothing. */
  isWhole = false;

  static async create(disk: Disk, path: string, manifest: Manifest, promisedEpoch: number): Promise<Copy> {
    await makeDirectoryDurably(disk, join(path, "level"));
    await Watermark.create(disk, join(path, "watermark"), { epoch: promisedEpoch, txId: 0 });
    return Copy.load(disk, path, manifest);
  }

  /** Rejects as `corrupt` unless it has all that it ever acknowledged. */
  static async open(disk: Disk, path: string): Promise<Copy | undefined> {
    const manifest = await readManifest<Manifest & { checksum: number }>(disk, join(path, "VERSION"), format);
    if (!manifest) return undefined;
    if (manifest.checksum !== checksumOf(manifest)) throw new HowdahError("corrupt", `${path}/VERSION is damaged.`);
    // A process that was killed leaves names that a power cut can still take.
    await disk.syncDirectory(path);
    return Object.assign(await Copy.load(disk, path, manifest), { isWhole: true });
  }

  private static async load(disk: Disk, path: string, manifest: Manifest): Promise<Copy> {
    const watermark = await Watermark.open(disk, join(path, "watermark"));
    let copy: Copy | undefined;
    try {
      copy = new Copy(disk, path, manifest, watermark, await disk.openStore(join(path, "level")));
      await copy.scan();
      return copy;
    } catch (error) {
      await (copy ?? watermark).close();
      throw error;
    }
  }

  private constructor(
    private readonly disk: Disk,
    private readonly path: string,
    public manifest: Manifest,
    private readonly watermark: Watermark,
    private store: Store,
  ) {
    this.history = new History([manifest.start]);
  }

  get promisedEpoch(): number {
    return this.watermark.mark.epoch;
  }

  async declareWhole(): Promise<void> {
    await this.saveManifest(this.manifest);
    this.isWhole = true;
  }

  /** `promisedEpoch` rises at once, before the promise is durable. */
  async promise(epoch: number, leaseMs: number): Promise<void> {
    await this.watermark.settle({ epoch });
    if (leaseMs !== this.manifest.leaseMs) await this.note({ leaseMs });
  }

  /** The stretch must follow a position that it holds. What it has already is skipped, and what differs is replaced. */
  async append({ after, batches }: Stretch): Promise<void> {
    let txId = after.txId;
    const news = batches
      .map(({ epoch, records }) => {
        txId += records.length;
        return { end: { txId, epoch }, records };
      })
      .filter(({ end }) => !this.history.holds(end));
    if (!news[0]) return;
    const keptTxId = news[0].end.txId - news[0].records.length;
    if (keptTxId < this.history.last.txId) await this.cutAfter(keptTxId);
    // In this order, a crash between the two leaves extra records and never looks like damage.
    await this.store.put(
      news.map(({ end, records }) => [keyOf(end.txId), encodeBatch([keyOf(end.epoch), ...records])]),
    );
    await this.watermark.advance({ txId });
    for (const { end } of news) this.history.extend(end);
  }

  /** Drops all that it has, and goes on from a committed position. */
  async restartAt(start: LogPosition): Promise<void> {
    await this.cutAfter(this.history.start.txId);
    await this.note({ start });
    this.history.startAt(start);
  }

  async read(afterTxId: number, throughTxId: number): Promise<Stretch> {
    const { start, last } = this.history;
    const stretch: Stretch = { after: start, isStart: afterTxId <= start.txId, batches: [] };
    let [txId, bytes] = [Math.max(afterTxId, start.txId), 0];
    if (txId >= Math.min(throughTxId, last.txId)) return stretch;
    for await (const { endTxId, batch, size } of this.batchesAfter(txId)) {
      const beforeTxId = endTxId - (batch?.records.length ?? 0);
      if (!batch || beforeTxId > txId) break;
      if (endTxId > throughTxId) return stretch;
      if (stretch.batches.push(batch) === 1) stretch.after = this.history.at(beforeTxId);
      [txId, bytes] = [endTxId, bytes + size];
      if (txId >= last.txId || bytes >= stretchBytes) return stretch;
    }
    throw this.damageAfter(txId);
  }

  /** Drops the batches that end at or before the txid. */
  async purgeThrough(txId: number): Promise<void> {
    if (txId <= this.history.start.txId) return;
    const { after, batches } = await this.read(txId, Number.POSITIVE_INFINITY);
    const start = batches.length > 0 ? after : this.history.last;
    await this.note({ start });
    this.history.startAt(start);
    await this.store.clear({ lt: keyOf(start.txId + 1) });
  }

  /** When it opens, LevelDB turns its log into a finished table and starts another. */
  async roll(): Promise<void> {
    await this.store.close();
    this.store = await this.disk.openStore(join(this.path, "level"));
  }

  async close(): Promise<void> {
    // All that it has acknowledged is synced, so a failure here loses nothing.
    await Promise.allSettled([this.store.close(), this.watermark.close()]);
  }

  /** Past the watermark nothing was acknowledged, so there the log may end anywhere. */
  private async scan(): Promise<void> {
    const { history } = this;
    for await (const { endTxId, batch } of this.batchesAfter(history.start.txId)) {
      if (!batch || endTxId - batch.records.length !== history.last.txId) break;
      history.extend({ txId: endTxId, epoch: batch.epoch });
    }
    if (history.last.txId < this.watermark.mark.txId) throw this.damageAfter(history.last.txId);
    await this.cutAfter(history.last.txId);
  }

  private async cutAfter(txId: number): Promise<void> {
    this.history.cutAfter(txId);
    await this.watermark.settle({ txId });
    await this.store.clear({ gte: keyOf(txId + 1) });
    // No batch has this key. It is only here to sync the removal.
    await this.store.put([[keyOf(0), Buffer.of(0)]]);
  }

  private async *batchesAfter(txId: number): AsyncGenerator<{ endTxId: number; batch?: Batch; size: number }> {
    for await (const [key, value] of this.store.entriesFrom(keyOf(txId + 1))) {
      const [epoch, ...records] = decodeBatch(value) ?? [];
      yield { endTxId: numberIn(key), batch: epoch && { epoch: numberIn(epoch), records }, size: value.length };
    }
  }

  private async note(change: Partial<Manifest>): Promise<void> {
    this.manifest = { ...this.manifest, ...change };
    if (this.isWhole) await this.saveManifest(this.manifest);
  }

  private saveManifest(manifest: Manifest): Promise<void> {
    return writeManifest(this.disk, join(this.path, "VERSION"), format, {
      ...manifest,
      checksum: checksumOf(manifest),
    });
  }

  private damageAfter(txId: number): HowdahError {
    return new HowdahError(
      "corrupt",
      `${this.path} is damaged: transaction ${txId + 1} was written but cannot be read.`,
    );
  }
}

function checksumOf({ owner, start, leaseMs }: Manifest): number {
  return crc32([owner, start?.txId, start?.epoch, leaseMs].join());
}
