import { Bytes, type Output } from "../job";
import { append, appendText } from "../job/writing";

/** Turns records into a file's bytes, at the end of the target. */
export interface Encoder {
  start?(target: Bytes): void;
  write(target: Bytes, key: unknown, value: unknown): void;
  finish?(target: Bytes): void;
}

const isGiven = (item: unknown): boolean => item !== undefined && item !== null;

function toJson(item: unknown): string {
  return JSON.stringify(item, (_, part) => (part instanceof Bytes ? part.toString() : part)) ?? "null";
}

function print(target: Bytes, item: unknown): void {
  if (item instanceof Bytes) append(target, item);
  else if (typeof item !== "object") appendText(target, String(item));
  else if (item instanceof Uint8Array) append(target, Bytes.from(item));
  else appendText(target, toJson(item));
}

/** As in Hadoop, a key or a value that is absent leaves out the separator too. */
function separated(separator: Bytes, terminator: Bytes): Encoder {
  return {
    write(target, key, value) {
      const hasKey = isGiven(key);
      const hasValue = isGiven(value);
      if (hasKey) print(target, key);
      if (hasKey && hasValue) append(target, separator);
      if (hasValue) print(target, value);
      if (hasKey || hasValue) append(target, terminator);
    },
  };
}

const jsonLines: Encoder = {
  write(target, key, value) {
    appendText(target, `${toJson(value === undefined ? key : isGiven(key) ? { key, value } : value)}\n`);
  },
};

export function plainEncoder(format: Exclude<Output["format"], "sequenceFile">, separator: string): Encoder {
  if (format === "none") return { write() {} };
  if (format === "jsonLines") return jsonLines;
  return format === "raw" ? separated(new Bytes(), new Bytes()) : separated(Bytes.from(separator), Bytes.from("\n"));
}
