import { type Configuration, passesThrough, settings } from "@howdah/config";
import type { Piece } from "@howdah/rpc/generated/mapreduce";
import { decoderFor } from "../compression";
import type { FileStore } from "../file-store";
import type { Input } from "../job";
import type { Place } from "../job/formats";
import { type ByteSource, decompressed, FileSource } from "./byte-source";
import { DelimitedReader } from "./delimited-reader";
import { FixedLengthReader } from "./fixed-length-reader";
import { LineReader } from "./line-reader";
import { NumberReader, type RecordReader } from "./record-reader";
import { SequenceReader } from "./sequence-reader";

type Layout = Input<unknown>["layout"];

export interface PieceReader extends Place {
  records: RecordReader;
  /** How much of the piece it has read, in the piece's own unit. */
  readonly consumed: number;
  close(): void;
}

export function maxRecordBytes(config: Configuration): number {
  return Math.min(2 ** 30, config.get(settings.maxRecordBytes));
}

export function delimiterOf(layout: Layout, config: Configuration): string | undefined {
  return layout.kind === "lines" ? (layout.delimiter ?? config.get(settings.recordDelimiter) ?? undefined) : undefined;
}

/** A SequenceFile says inside how it is compressed, whatever its name. */
export function decoderOf(config: Configuration, layout: Layout, path: string): ReturnType<typeof decoderFor> {
  return layout.kind === "sequenceFile" || passesThrough(config, path) ? undefined : decoderFor(path);
}

export async function openPiece(
  files: Pick<FileStore, "open">,
  config: Configuration,
  layout: Layout,
  piece: Piece,
): Promise<PieceReader> {
  const { path, start, length } = piece;
  const decoder = await decoderOf(config, layout, path)?.();
  const opened: ByteSource[] = [];
  let file: FileSource | undefined;
  const openAt = (offset: number): ByteSource => {
    // What lies well before the piece is a header, of which little is read.
    file = new FileSource(files, {
      path,
      start: offset,
      length: offset === 0 && start > 0 ? 0 : start + length - offset,
    });
    opened.push(decoder ? decompressed(file, decoder, path) : file);
    return opened.at(-1) as ByteSource;
  };
  const records = recordsOf(
    openAt,
    config,
    layout,
    decoder ? { path, start: 0, length: Number.POSITIVE_INFINITY } : piece,
  );
  return {
    records,
    path,
    get offset() {
      return records.offset;
    },
    get consumed() {
      const position = decoder && file ? file.position : records.offset;
      return Math.max(0, Math.min(length, position - start));
    },
    close() {
      for (const source of opened) source.close();
    },
  };
}

function recordsOf(
  openAt: (offset: number) => ByteSource,
  config: Configuration,
  layout: Layout,
  piece: Piece,
): RecordReader {
  const [maxBytes, delimiter] = [maxRecordBytes(config), delimiterOf(layout, config)];
  switch (layout.kind) {
    case "lines":
      return delimiter
        ? new DelimitedReader(openAt, piece, maxBytes, delimiter)
        : new LineReader(openAt(piece.start), piece, maxBytes);
    case "fixedLength":
      return new FixedLengthReader(openAt, piece, layout.recordBytes);
    case "sequenceFile":
      return new SequenceReader(openAt, piece, maxBytes);
    case "numbers":
      return new NumberReader(piece);
  }
}

/** Goes through a piece's records, for as long as `visit` returns true. */
export async function visitRecords(
  opening: Promise<PieceReader>,
  visit: (raw: unknown, place: Place) => boolean,
): Promise<void> {
  const reader = await opening;
  try {
    while (await reader.records.fill()) {
      for (let raw = reader.records.next(); raw !== undefined; raw = reader.records.next())
        if (!visit(raw, reader)) return;
    }
  } finally {
    reader.close();
  }
}
