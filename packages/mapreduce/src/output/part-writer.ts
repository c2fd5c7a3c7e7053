import { closeSync, openSync } from "node:fs";
import { finished } from "node:stream/promises";
import { promisify } from "node:util";
import type { Codec } from "../compression";
import type { NewFile } from "../file-store";
import { Bytes } from "../job";
import { append, emptied } from "../job/writing";
import { readFully, writeFully } from "../sorting/local-files";
import type { Encoder } from "./encoders";

interface PartOptions {
  encoder: Encoder;
  /** Called when there is first something to send. */
  create(): Promise<NewFile>;
  drainBytes: number;
  newScratchPath(): string;
  onFull(): void;
}

/**
 * Writes one output file. `write` cannot wait for the network, so records gather here until the task drains them,
 * and may go on coming meanwhile. What a single call of the job's code emits beyond a few drains waits in a local file.
 */
export class PartWriter {
  records = 0;
  private pending = new Bytes();
  private spare = new Bytes();
  private overflow: { descriptor: number; length: number } | undefined;
  private file: NewFile | undefined;

  constructor(private readonly options: PartOptions) {
    options.encoder.start?.(this.pending);
  }

  write(key: unknown, value: unknown): void {
    const { pending, options } = this;
    options.encoder.write(pending, key, value);
    this.records++;
    if (pending.end < options.drainBytes) return;
    options.onFull();
    if (pending.end >= 2 * options.drainBytes) this.setAside();
  }

  /** Sends whole multiples of `drainBytes`, or everything if it is the last. Await one before the next. */
  async drain({ isLast = false } = {}): Promise<void> {
    const { drainBytes } = this.options;
    const { overflow, pending: full } = this;
    const sentBytes = isLast ? full.end : full.end - (full.end % drainBytes);
    if (!overflow && sentBytes === 0 && !isLast) return;
    [this.pending, this.spare, this.overflow] = [append(emptied(this.spare), full.slice(sentBytes)), full, undefined];
    this.file ??= await this.options.create();
    if (overflow) {
      const buffer = Buffer.allocUnsafeSlow(drainBytes);
      for (let position = 0; position < overflow.length; position += drainBytes) {
        const part = buffer.subarray(0, overflow.length - position);
        readFully(overflow.descriptor, part, position);
        await this.file.write(part);
      }
      closeSync(overflow.descriptor);
    }
    await this.file.write(full.buffer.subarray(0, sentBytes));
  }

  async close(): Promise<void> {
    this.options.encoder.finish?.(this.pending);
    await this.drain({ isLast: true });
    await this.file?.close();
  }

  async discard(): Promise<void> {
    await this.file?.discard();
  }

  private setAside(): void {
    this.overflow ??= { descriptor: openSync(this.options.newScratchPath(), "w+"), length: 0 };
    writeFully(this.overflow.descriptor, this.pending.asBuffer(), this.overflow.length);
    this.overflow.length += this.pending.end;
    emptied(this.pending);
  }
}

export function compressing(file: NewFile, codec: Codec): NewFile {
  const ready: Buffer[] = [];
  const compressor = codec.compressor().on("data", (bytes: Buffer) => ready.push(bytes));
  const compress = promisify<Uint8Array, void>((bytes, done) =>
    compressor.write(bytes, (error) => done(error, undefined)),
  );
  const send = (): Promise<void> => file.write(Buffer.concat(ready.splice(0)));
  return {
    write: (bytes) => compress(bytes).then(send),
    close: () =>
      finished(compressor.end())
        .then(send)
        .then(() => file.close()),
    discard: () => file.discard(),
  };
}
