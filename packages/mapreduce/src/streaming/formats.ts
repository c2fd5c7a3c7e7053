/** Hadoop's input formats, as Streaming shows their records to a mapper. */
import { type Configuration, settings } from "@howdah/config";
import { Bytes, type Input, inputs } from "../job";
import type { Place } from "../job/formats";
import type { SequenceRecord, Writable } from "../job/writables";
import { appendText, emptied, positionOf } from "../job/writing";
import type { StreamingOptions } from "./options";

export interface Pair {
  key: Bytes | undefined;
  value: Bytes;
}

/** Cuts lines after so many fields. With too few, the whole line is the key. Each pair is good until the next. */
export function lineCutter(separatorText: string, keyFields: number): (line: Bytes) => { key: Bytes; value: Bytes } {
  const [separator, pair] = [Bytes.from(separatorText), { key: new Bytes(), value: new Bytes() }];
  return (line) => {
    let cut = positionOf(separator, line, line.start);
    for (let field = 1; field < keyFields && cut < line.end; field++)
      cut = positionOf(separator, line, cut + separator.length);
    pair.key.pointAt(line, line.start, cut);
    pair.value.pointAt(line, Math.min(line.end, cut + separator.length), line.end);
    return pair;
  };
}

export function streamingInput(format: StreamingOptions["inputFormat"], config: Configuration): Input<Pair> {
  const ignoresKey = config.get(settings.ignoresMapInputKey) ?? format === "TextInputFormat";
  const withKeys = <Raw>(input: Input<unknown>, convert: (raw: Raw, place: Place) => Pair): Input<Pair> => ({
    ...input,
    converter: () => (raw, place) =>
      ignoresKey ? { key: undefined, value: convert(raw, place).value } : convert(raw, place),
  });

  if (format === "KeyValueTextInputFormat")
    return withKeys(inputs.lineBytes(), lineCutter(config.get(settings.keyValueSeparator), 1));
  if (format === "SequenceFileInputFormat" || format === "SequenceFileAsTextInputFormat") {
    const show = (type: Writable, bytes: Bytes): Bytes => {
      const item = type.read(bytes);
      if (item instanceof Bytes && (format === "SequenceFileInputFormat" || !type.print)) return item;
      return Bytes.from(type.print?.(item as never) ?? String(item));
    };
    return withKeys(inputs.sequenceFile(), ({ key, value, keyType, valueType }: SequenceRecord) => ({
      key: show(keyType, key),
      value: show(valueType, value),
    }));
  }
  const offset = new Bytes();
  const options = {
    linesPerMap: format === "NLineInputFormat" ? config.get(settings.linesPerMap) : undefined,
    combineFiles: format === "CombineTextInputFormat",
  };
  return withKeys(inputs.lineBytes(options), (value: Bytes, place) => ({
    key: ignoresKey ? undefined : appendText(emptied(offset), String(place.offset)),
    value,
  }));
}
