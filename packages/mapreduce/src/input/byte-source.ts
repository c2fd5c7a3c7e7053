import { HowdahError, messageOf, systemCode } from "@howdah/platform";
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import type { Decoder } from "../compression";
import type { FileStore, OpenRange } from "../file-store";

export interface ByteSource {
  /** Good only until the next read. Undefined at the end. */
  read(): Promise<Buffer | undefined>;
  close(): void;
}

const firstOverrunBytes = 16 * 1024;

/** A file from a piece's start. It goes on past the piece's end, for a reader that must finish a record. */
export class FileSource implements ByteSource {
  position: number;
  private range: OpenRange | undefined;
  private isClosed = false;

  constructor(
    private readonly files: Pick<FileStore, "open">,
    private readonly piece: Piece,
  ) {
    this.position = piece.start;
  }

  async read(): Promise<Buffer | undefined> {
    const bytes = (await this.range?.read()) ?? (await this.readOn());
    this.position += bytes?.length ?? 0;
    return bytes;
  }

  close(): void {
    this.isClosed = true;
    this.range?.close();
  }

  /** Past the piece's end, ranges start small and double: the last record is usually short, and on another node. */
  private async readOn(): Promise<Buffer | undefined> {
    const start = this.position;
    if (this.isClosed || (this.range && start >= this.range.fileLength)) return undefined;
    const pieceEnd = this.piece.start + this.piece.length;
    const end = start < pieceEnd ? pieceEnd : start + Math.max(firstOverrunBytes, start - pieceEnd);
    this.range?.close();
    this.range = await this.files.open(this.piece.path, { start, end });
    if (!this.isClosed) return this.range.read();
    // A decoder reads ahead, and may have been given up in the meantime.
    this.range.close();
    return undefined;
  }
}

export function decompressed(source: ByteSource, decoder: Decoder, path: string): ByteSource {
  async function* compressed(): AsyncGenerator<Buffer> {
    // A decoder may keep what it is given.
    for (let bytes = await source.read(); bytes; bytes = await source.read()) yield Buffer.from(bytes);
  }
  const plain = decoder.decompressStream(compressed())[Symbol.asyncIterator]();
  return {
    async read() {
      try {
        return (await plain.next()).value;
      } catch (cause) {
        if (cause instanceof HowdahError || /^E[A-Z]+$/.test(systemCode(cause) ?? "")) throw cause;
        const problem = `${path} is damaged, cut short, or not compressed as its name says: ${messageOf(cause)}.`;
        throw new HowdahError("invalidArgument", problem, { cause });
      }
    },
    close() {
      void Promise.allSettled([plain.return?.()]);
      source.close();
    },
  };
}
