/** The name directories of a running NameNode. Images go to all of them. */
import type { Log } from "@howdah/journal";
import {
  allFinished,
  HowdahError,
  isStorageError,
  type Logger,
  messageOf,
  type Platform,
  Turns,
} from "@howdah/platform";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { Namespace } from "../namespace/namespace";
import { type Image, withImage } from "./image";
import type { NameDirectory } from "./name-directory";

export interface Loaded {
  identity: ClusterIdentity;
  namespace: Namespace;
  imageTxId: number;
  lastTxId: number;
}

export type Opened = Loaded & { working: NameDirectory[]; all: NameDirectory[] };

export abstract class NameStorage {
  readonly identity: ClusterIdentity;
  readonly namespace: Namespace;
  imageTxId: number;
  /** That of the oldest image that is kept, once one has been saved. */
  needlessTxId = 0;
  isLowOnSpace = false;
  log: Logger;
  protected working: NameDirectory[];
  protected readonly maintenance = new Turns();
  private readonly directories: NameDirectory[];

  /** Where the namespace's edits are. */
  abstract readonly journal: Pick<Log, "lastTxId" | "synced">;

  constructor(
    protected readonly platform: Platform,
    private readonly keptImages: number,
    opened: Opened,
  ) {
    [this.identity, this.namespace, this.imageTxId] = [opened.identity, opened.namespace, opened.imageTxId];
    [this.working, this.directories, this.log] = [opened.working, opened.all, platform.log];
  }

  abstract rollEdits(): Promise<void>;

  saveImage(): Promise<void> {
    return this.maintenance.take(undefined, () =>
      withImage(this.namespace, this.journal.lastTxId, async (image) => {
        await this.journal.synced();
        await this.keep(image);
      }),
    );
  }

  async readImage(txId: number, offset: number): Promise<Buffer> {
    const problems: string[] = [];
    for (const { images } of this.working) {
      try {
        return await images.readPart(txId, offset);
      } catch (error) {
        if (!isStorageError(error)) throw error;
        problems.push(messageOf(error));
      }
    }
    const problem = `Cannot read the image at transaction ${txId}, which a newer one may have replaced`;
    throw new HowdahError("ioFailure", `${problem}: ${problems.join("; ")}`);
  }

  async checkSpace(reservedBytes: number): Promise<void> {
    const spaces = await Promise.allSettled(this.working.map(({ path }) => this.platform.disk.space(path)));
    this.isLowOnSpace = spaces.every(
      (space) => (space.status === "fulfilled" ? space.value.freeBytes : 0) < reservedBytes,
    );
  }

  close(): Promise<void> {
    return this.maintenance.take(undefined, async () => {
      this.working = [];
      await allFinished(this.directories.map((directory) => directory.close()));
    });
  }

  /** Succeeds if any directory has taken it. */
  protected async keep(image: Image): Promise<void> {
    const [oldestTxIds, failures] = [[] as number[], [] as string[]];
    const saving = this.working.map(async ({ images, edits }) => {
      const oldestTxId = await images.save(image, this.keptImages);
      await edits?.purgeThrough(oldestTxId);
      oldestTxIds.push(oldestTxId);
    });
    for (const outcome of await Promise.allSettled(saving)) {
      if (outcome.status === "rejected") failures.push(messageOf(outcome.reason));
    }
    const problem = `Cannot save an image: ${failures.join("; ")}`;
    if (oldestTxIds.length === 0) throw new HowdahError("ioFailure", problem);
    if (failures.length > 0) this.log.warn(problem);
    [this.imageTxId, this.needlessTxId] = [Math.max(this.imageTxId, image.txId), Math.min(...oldestTxIds)];
    this.platform.log.info(`Saved the image at transaction ${image.txId}`);
  }
}
