/** The files that one attempt writes, in a directory of its own: its part file, and its named outputs. */
import { posix } from "node:path";
import { type Configuration, settings } from "@howdah/config";
import { packetBytes } from "@howdah/hdfs-client";
import { HowdahError, type Random, Turns } from "@howdah/platform";
import { loadCodec, type NamedCodec } from "../compression";
import type { FileStore, NewFile } from "../file-store";
import { markerHashBytes } from "../input/sequence-reader";
import type { Output } from "../job";
import { type Encoder, plainEncoder } from "./encoders";
import { compressing, PartWriter } from "./part-writer";
import { SequenceEncoder } from "./sequence-encoder";

interface OutputOptions {
  files: FileStore;
  config: Configuration;
  random: Random;
  directory: string;
  /** What follows each file's name, such as -r-00000. */
  suffix: string;
  newScratchPath(): string;
  onSent(bytes: number): void;
}

const maxNames = 100;
// The part file is drained in whole packets, which are sent without a copy. There may be many of the others.
const namedDrainBytes = 256 * 1024;

export function checkOutputName(name: string): void {
  if (typeof name === "string" && /^[\p{L}\p{N}][\p{L}\p{N}_.=+-]{0,199}$/u.test(name) && name !== "part") return;
  const rule = 'It must start with a letter or a digit, may go on with those and _.=+-, and cannot be "part"';
  throw new HowdahError("invalidArgument", `${JSON.stringify(name)} is not a name for an output. ${rule}.`);
}

export class AttemptOutput {
  needsDrain = false;
  private readonly writers = new Map<string, PartWriter>();
  private eager: PartWriter | undefined;
  private hasSideFiles = false;
  private readonly fileNames: string[] = [];
  private readonly turns = new Turns();

  static async open(options: OutputOptions): Promise<AttemptOutput> {
    const { config } = options;
    const codec = config.get(settings.compressesOutput) ? await loadCodec(config.get(settings.outputCodec)) : undefined;
    return new AttemptOutput(options, codec);
  }

  private constructor(
    private readonly options: OutputOptions,
    private readonly codec: NamedCodec | undefined,
  ) {}

  /** Its file is made even if nothing is written, unless it is lazy. */
  part(format: Output, { isLazy }: { isLazy: boolean }): PartWriter {
    const writer = this.newWriter("part", format, packetBytes);
    if (format.format !== "none") this.writers.set("part", writer);
    if (!isLazy) this.eager = writer;
    return writer;
  }

  named(name: string, format: Output): PartWriter {
    const known = this.writers.get(name);
    if (known && name !== "part") return known;
    checkOutputName(name);
    if (this.writers.size - Number(this.writers.has("part")) >= maxNames) {
      throw new HowdahError("invalidArgument", `A task may write up to ${maxNames} named outputs.`);
    }
    const writer = this.newWriter(name, format.format === "none" ? { format: "text" } : format, namedDrainBytes);
    this.writers.set(name, writer);
    return writer;
  }

  /** Makes the directory at once, for a command that may put files of its own there. They are committed too. */
  async expectSideFiles(): Promise<void> {
    await this.options.files.claimDirectory(this.options.directory, { needsParent: true });
    this.hasSideFiles = true;
  }

  drain(): Promise<void> {
    this.needsDrain = false;
    return this.turns.take(undefined, async () => {
      for (const writer of this.writers.values()) await writer.drain();
    });
  }

  /** Resolves with the names of its files. */
  close(): Promise<string[]> {
    return this.turns.take(undefined, async () => {
      for (const writer of this.writers.values()) if (writer.records > 0 || writer === this.eager) await writer.close();
      const { files, directory } = this.options;
      return this.hasSideFiles ? (await files.list(directory)).map(({ name }) => name) : this.fileNames;
    });
  }

  async discard(): Promise<void> {
    await Promise.allSettled([...this.writers.values()].map((writer) => writer.discard()));
  }

  private newWriter(name: string, format: Output, drainBytes: number): PartWriter {
    const { suffix, newScratchPath } = this.options;
    const codec = format.format === "sequenceFile" ? undefined : this.codec;
    return new PartWriter({
      encoder: this.encoderFor(format),
      drainBytes,
      newScratchPath,
      onFull: () => {
        this.needsDrain = true;
      },
      create: async () => {
        const file = await this.create(name + suffix + (codec?.suffix ?? ""));
        return codec ? compressing(file, codec) : file;
      },
    });
  }

  private encoderFor(format: Output): Encoder {
    const { config, random } = this.options;
    if (format.format !== "sequenceFile") return plainEncoder(format.format, config.get(settings.outputSeparator));
    const type = config.get(settings.outputCompressionType);
    const compression = this.codec && type !== "none" ? { codec: this.codec, hasBlocks: type === "block" } : undefined;
    return new SequenceEncoder({ ...format, compression, hash: random.bytes(markerHashBytes) });
  }

  /** No parent is ever made, so an attempt that has been given up cannot bring back what the job has cleared away. */
  private async create(name: string): Promise<NewFile> {
    const { files, directory, onSent } = this.options;
    if (this.fileNames.push(name) === 1 && !this.hasSideFiles)
      await files.claimDirectory(directory, { needsParent: true });
    const file = await files.create(posix.join(directory, name), { needsParent: true });
    return {
      write: (bytes) => file.write(bytes).then(() => onSent(bytes.length)),
      close: () => file.close(),
      discard: () => file.discard(),
    };
  }
}
