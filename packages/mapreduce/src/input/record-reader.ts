import { HowdahError } from "@howdah/platform";
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import type { Bytes } from "../job";

/** Reads one piece. Only `fill` waits, so the records between two fills cost no promise each. */
export interface RecordReader {
  /** Makes more records available, or resolves to false when the piece has none left. */
  fill(): Promise<boolean>;
  /** The next record, or undefined when it is time to fill. */
  next(): unknown;
  /** Where the latest record starts. */
  readonly offset: number;
}

export function recordTooLong(noun: string, path: string, offset: number, maxBytes: number): HowdahError {
  const limit = `mapreduce.input.linerecordreader.line.maxlength, which is ${maxBytes} bytes`;
  return new HowdahError("invalidArgument", `The ${noun} at byte ${offset} of ${path} is longer than ${limit}.`);
}

/** For the first line of a file. */
export function withoutByteOrderMark(line: Bytes, path: string): Bytes {
  const head = line.slice(0, Math.min(4, line.length)).toString("hex");
  if (head === "53455106") {
    const cure = "Read it with -inputformat SequenceFileAsTextInputFormat, or inputs.sequenceFile()";
    throw new HowdahError("invalidArgument", `${path} is a SequenceFile, not text. ${cure}.`);
  }
  if (/^(fffe|feff)/.test(head)) throw new HowdahError("invalidArgument", `${path} is UTF-16 text. Save it as UTF-8.`);
  return head.startsWith("efbbbf") ? line.slice(3, line.length, line) : line;
}

const numbersPerFill = 10_000;

export class NumberReader implements RecordReader {
  offset: number;
  private available: number;

  constructor(private readonly piece: Piece) {
    this.offset = piece.start - 1;
    this.available = piece.start;
  }

  async fill(): Promise<boolean> {
    this.available = Math.min(this.piece.start + this.piece.length, this.offset + 1 + numbersPerFill);
    return this.offset + 1 < this.available;
  }

  next(): number | undefined {
    return this.offset + 1 < this.available ? ++this.offset : undefined;
  }
}
