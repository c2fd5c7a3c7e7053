/** A directory of one cluster's images: a checkpoint directory, or the larger part of a name directory. */
import { join } from "node:path";
import {
  type Disk,
  HowdahError,
  isStorageError,
  type Logger,
  messageOf,
  readManifest,
  replaceFile,
  withFile,
  writeManifest,
} from "@howdah/platform";
import type { RpcClient } from "@howdah/rpc";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { NameNodeAdmin } from "@howdah/rpc/generated/namenode-admin";
import type { Namespace } from "../namespace/namespace";
import { type Image, loadImage, verifyImage } from "./image";

const format = { name: "name directory", version: 1 };
const draftName = "fsimage.draft";
const partBytes = 4 * 1024 * 1024;

export function imageName(txId: number): string {
  return `fsimage_${String(txId).padStart(19, "0")}`;
}

export async function* downloadImage(admin: RpcClient<NameNodeAdmin>, txId: number): AsyncGenerator<Buffer> {
  for (let offset = 0; ; ) {
    const { bytes } = await admin.readImage({ txId, offset });
    if (bytes.length === 0) return;
    offset += bytes.length;
    yield bytes;
  }
}

export class ImageDirectory {
  constructor(
    private readonly disk: Disk,
    readonly path: string,
  ) {}

  async readIdentity(): Promise<ClusterIdentity | undefined> {
    const identity = await readManifest<Omit<ClusterIdentity, "journalId">>(
      this.disk,
      join(this.path, "VERSION"),
      format,
    );
    return identity && { journalId: "", ...identity };
  }

  writeIdentity({ clusterId, poolId, journalId }: ClusterIdentity): Promise<void> {
    const content = { clusterId, poolId, journalId: journalId || undefined };
    return writeManifest(this.disk, join(this.path, "VERSION"), format, content);
  }

  imagePath(txId: number): string {
    return join(this.path, imageName(txId));
  }

  /** Oldest first. */
  async txIds(): Promise<number[]> {
    return (await this.disk.list(this.path)).flatMap((name) => /^fsimage_(\d+)$/.exec(name)?.[1] ?? []).map(Number);
  }

  /** It is empty at the image's end. */
  async readPart(txId: number, offset: number): Promise<Buffer> {
    const { disk } = this;
    const path = this.imagePath(txId);
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(partBytes, (await disk.sizeOf(path)) - offset)));
    await withFile(disk.open(path, "read"), (file) => file.read(bytes, offset));
    return bytes;
  }

  /** An image counts, and older ones go, only once it has been read back whole. Resolves with the oldest txid left. */
  async save(image: Image, keptImages: number): Promise<number> {
    const { disk } = this;
    const draft = join(this.path, draftName);
    try {
      await replaceFile(disk, draft, image.parts());
      await verifyImage(disk, draft);
    } catch (error) {
      await Promise.allSettled([disk.remove(draft)]);
      throw error;
    }
    await disk.rename(draft, this.imagePath(image.txId));
    await disk.syncDirectory(this.path);
    const txIds = await this.txIds();
    for (const txId of txIds.splice(0, txIds.length - keptImages)) await disk.remove(this.imagePath(txId));
    return txIds[0] ?? 0;
  }

  async loadNewestWhole(log: Logger): Promise<{ namespace: Namespace; txId: number; damagedTxIds: number[] }> {
    const damagedTxIds: number[] = [];
    const problems: string[] = [];
    for (const txId of (await this.txIds()).reverse()) {
      try {
        const image = await loadImage(this.disk, this.imagePath(txId));
        for (const problem of problems) log.warn(`${problem} An older image is used instead.`);
        return { ...image, damagedTxIds };
      } catch (error) {
        if (!isStorageError(error)) throw error;
        damagedTxIds.push(txId);
        problems.push(messageOf(error));
      }
    }
    throw new HowdahError("corrupt", problems.join(" ") || `${this.path} has no fsimage.`);
  }
}
