import { type Configuration, passesThrough } from "@howdah/config";
import { decoderFor } from "../compression";
import type { FileStore, StoredEntry } from "../file-store";
import { inputs } from "../job";
import type { SequenceRecord, Writable } from "../job/writables";
import { decompressed, FileSource } from "./byte-source";
import { openPiece } from "./piece-reader";
import { sequenceMagic } from "./sequence-reader";

/** A file as `-text` shows it: decompressed, and a SequenceFile as lines of key, tab and value. */
export async function* asText(
  files: Pick<FileStore, "open">,
  config: Configuration,
  { path, length }: StoredEntry,
  head: Buffer,
): AsyncGenerator<Buffer | string> {
  const whole = { path, start: 0, length };
  if (head.subarray(0, sequenceMagic.length).equals(sequenceMagic)) {
    const { records, close } = await openPiece(files, config, inputs.sequenceFile().layout, whole);
    try {
      while (await records.fill()) {
        let lines = "";
        for (
          let raw = records.next() as SequenceRecord | undefined;
          raw;
          raw = records.next() as SequenceRecord | undefined
        )
          lines += `${printed(raw.keyType, raw.key)}\t${printed(raw.valueType, raw.value)}\n`;
        yield lines;
      }
    } finally {
      close();
    }
    return;
  }
  const isGzip = head.subarray(0, 2).toString("hex") === "1f8b";
  const decoder = length > 0 && !passesThrough(config, path) ? await decoderFor(isGzip ? ".gz" : path)?.() : undefined;
  const source = decoder ? decompressed(new FileSource(files, whole), decoder, path) : new FileSource(files, whole);
  try {
    for (let bytes = await source.read(); bytes; bytes = await source.read()) yield bytes;
  } finally {
    source.close();
  }
}

function printed(type: Writable, bytes: SequenceRecord["key"]): string {
  const value = type.read(bytes);
  return type.print?.(value as never) ?? String(value);
}
