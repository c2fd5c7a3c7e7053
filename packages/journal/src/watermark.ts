import { crc32 } from "node:zlib";
import { checkVersion, type Disk, HowdahError, type OpenFile, replaceFile } from "@howdah/platform";

export interface Mark {
  /** Rises with each new writer, and when the writer gives up one of its other copies. */
  epoch: number;
  /** The highest txid that was synced. */
  txId: number;
}

const format = { name: "edit log", version: 1 };
const slotBytes = 24;
// Far enough apart that one torn write cannot touch both.
const slotSpacing = 4096;

/** What an edit store has promised, in a file of two slots that are written in turn, so one is always whole. */
export class Watermark {
  static create(disk: Disk, path: string, mark: Mark): Promise<void> {
    const slot = Buffer.concat([encode(mark)], slotSpacing);
    return replaceFile(disk, path, [slot, slot]);
  }

  static async open(disk: Disk, path: string): Promise<Watermark> {
    const bytes = (await disk.readFile(path)) ?? Buffer.alloc(0);
    const [first, second] = [0, slotSpacing].map((start) => decode(bytes.subarray(start, start + slotBytes), path));
    const isSecondNewer = second && (!first || (second.epoch - first.epoch || second.txId - first.txId) > 0);
    const mark = isSecondNewer ? second : first;
    if (!mark) throw new HowdahError("corrupt", `${path} is missing or damaged, so the edit log cannot be trusted.`);
    return new Watermark(await disk.open(path, "update"), mark, isSecondNewer ? 1 : 0);
  }

  private constructor(
    private readonly file: OpenFile,
    public mark: Mark,
    private newestSlot: number,
  ) {}

  async advance(change: Partial<Mark>): Promise<void> {
    this.mark = { ...this.mark, ...change };
    this.newestSlot = 1 - this.newestSlot;
    await this.file.write(encode(this.mark), this.newestSlot * slotSpacing);
    await this.file.sync();
  }

  /** In both slots, so that the loss of neither can undo it. The txid may also fall. */
  async settle(change: Partial<Mark>): Promise<void> {
    await this.advance(change);
    await this.advance({});
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

function encode({ epoch, txId }: Mark): Buffer {
  const slot = Buffer.alloc(slotBytes);
  slot.writeUInt32BE(format.version, 4);
  slot.writeBigUInt64BE(BigInt(epoch), 8);
  slot.writeBigUInt64BE(BigInt(txId), 16);
  slot.writeUInt32BE(crc32(slot.subarray(4)));
  return slot;
}

function decode(slot: Buffer, path: string): Mark | undefined {
  if (slot.length < slotBytes || slot.readUInt32BE() !== crc32(slot.subarray(4))) return undefined;
  checkVersion(format, slot.readUInt32BE(4), path);
  return { epoch: Number(slot.readBigUInt64BE(8)), txId: Number(slot.readBigUInt64BE(16)) };
}
