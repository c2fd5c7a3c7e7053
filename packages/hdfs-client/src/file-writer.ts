import { BlockWriter, type PacketBuffer, PipelineError } from "@howdah/block-transfer";
import { HowdahError } from "@howdah/platform";
import type { Block, LocatedBlock } from "@howdah/rpc/generated/hdfs";
import { BlockPipelines, type OpenFile } from "./block-pipelines";
import type { Session } from "./session";

export type Writer = Pick<FileWriter, "write" | "flush" | "close" | "discard">;

interface CurrentBlock {
  writer: BlockWriter;
  pipelines: BlockPipelines;
  /** The NameNode has confirmed the lease since the pipeline was set up. */
  isConfirmed?: boolean;
}

/** Writes all of the content and closes the file, or else discards it. */
export async function writeAndClose(writer: Omit<Writer, "flush">, content: Uint8Array): Promise<void> {
  try {
    await writer.write(content);
    await writer.close();
  } catch (error) {
    // The first failure is the one to report, even when tidying up fails as well.
    await Promise.allSettled([writer.discard()]);
    throw error;
  }
}

/** Cuts what is written into blocks. Await each call before the next; only `discard` may come at any time. */
export class FileWriter {
  private current: CurrentBlock | undefined;
  private finished: Block | undefined;
  /** It holds bytes that someone was promised. */
  private isWorthKeeping: boolean;
  private ended: { error: unknown } | undefined;
  private readonly spareBuffers: PacketBuffer[] = [];

  /** @param appending Of a file that was there before. */
  constructor(
    private readonly session: Session,
    private readonly file: OpenFile,
    appending?: { last?: LocatedBlock },
  ) {
    this.isWorthKeeping = appending !== undefined;
    if (appending?.last?.isOpen) this.current = this.startBlock(appending.last);
    else this.finished = appending?.last?.block;
    session.leases.add(file.lease);
  }

  /** Resolves when the bytes may be reused. */
  write(bytes: Uint8Array): Promise<void> {
    return this.step(async () => {
      for (let done = 0; done < bytes.length; ) {
        if (this.current?.writer.isFull) await this.finishBlock();
        this.current ??= this.startBlock();
        done += await this.current.writer.write(bytes.subarray(done));
      }
    });
  }

  /** Resolves when readers see all that was written and no kill can lose it; with `needsSync`, no power cut either. */
  flush({ needsSync }: { needsSync: boolean }): Promise<void> {
    return this.step(async () => {
      const { current } = this;
      await current?.writer.flush({ needsSync });
      const block = current?.pipelines.located?.block;
      // DataNodes know nothing of leases, and a recovery that came before the pipeline has not stopped it.
      if (current && block && (needsSync || !current.isConfirmed)) {
        const length = needsSync ? current.writer.length : 0;
        await this.session.nameNode.flush({ lease: this.file.lease, block: { ...block, length } });
        current.isConfirmed = true;
      }
      this.isWorthKeeping = true;
    });
  }

  /** Resolves when the whole file is on its DataNodes and closed. */
  async close(): Promise<void> {
    await this.step(async () => {
      await this.finishBlock();
      await this.session.nameNode.complete({ lease: this.file.lease, last: this.finished });
    });
    this.session.leases.remove(this.file.lease);
  }

  /** Gives up. A new file that was never flushed is removed; any other is closed with what has arrived. */
  async discard(): Promise<void> {
    const { nameNode } = this.session;
    const { path, lease } = this.file;
    this.end(new HowdahError("leaseLost", `The writer of ${path} has given up`));
    if (this.isWorthKeeping) return void (await nameNode.releaseLeases({ leases: [lease] }));
    const { status } = await nameNode.getStatus({ path });
    if (status?.id === lease.fileId) await nameNode.delete({ path, recursive: false });
  }

  private startBlock(located?: LocatedBlock): CurrentBlock {
    const pipelines = new BlockPipelines(this.session, this.file, this.finished, located);
    const writer = new BlockWriter({
      length: located?.block.length ?? 0,
      maxLength: this.file.blockSize,
      spareBuffers: this.spareBuffers,
      connect: async (progress) => {
        this.checkOpen();
        return pipelines.connect(progress);
      },
    });
    return { writer, pipelines };
  }

  private async finishBlock(): Promise<void> {
    if (!this.current) return;
    const { writer, pipelines } = this.current;
    await writer.finish();
    this.finished = pipelines.located && { ...pipelines.located.block, length: writer.length };
    this.current = undefined;
  }

  /** After one failure nobody knows what the file holds, so every later call fails the same way. */
  private async step(work: () => Promise<void>): Promise<void> {
    try {
      this.checkOpen();
      await work();
      this.checkOpen();
    } catch (cause) {
      const message = (error: PipelineError): string => `Could not write ${this.file.path}: ${error.message}`;
      this.end(cause instanceof PipelineError ? new HowdahError("ioFailure", message(cause), { cause }) : cause);
      this.checkOpen();
    }
  }

  private checkOpen(): void {
    if (this.ended) throw this.ended.error;
  }

  private end(error: unknown): void {
    this.ended ??= { error };
    this.current?.writer.close();
    this.session.leases.remove(this.file.lease);
  }
}
