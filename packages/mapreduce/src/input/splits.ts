/** Cuts a job's input into the splits that its map tasks read. */
import { type Configuration, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Piece, Split } from "@howdah/rpc/generated/mapreduce";
import type { FileStore, StoredEntry } from "../file-store";
import type { Input } from "../job";
import { canBeFoundMidway } from "./delimited-reader";
import { inputFiles } from "./input-files";
import { decoderOf, delimiterOf, openPiece, visitRecords } from "./piece-reader";

interface Splitting {
  files: FileStore;
  config: Configuration;
  /** Streaming cuts a small input too, and runs its mapper even for an empty file. */
  isStreaming: boolean;
  warn(message: string): void;
}

type Part = Omit<Split, "source">;

const maxSplits = 100_000;
// As in Hadoop, the last split may run this far over, so that a small remainder does not get a task of its own.
const lastSplitSlack = 1.1;

export function splitLength({ pieces }: Part): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

/** Each source has paths and patterns or, if it generates its input, a count. */
export async function computeSplits(
  splitting: Splitting,
  sources: { input: Input<unknown>; paths: string[] }[],
): Promise<Split[]> {
  const splits: Split[] = [];
  for (const [source, { input, paths }] of sources.entries()) {
    const parts =
      input.layout.kind === "numbers"
        ? numberSplits(parseCount(paths), splitting.config.get(settings.maps))
        : await fileSplits(splitting, input, paths);
    for (const part of parts) splits.push({ ...part, source });
  }
  checkCount(splits.length);
  const isGenerated = splits.some(({ pieces }) => pieces[0]?.path === "");
  // The longest go first, so that no long one is left to run alone at the end.
  return isGenerated ? splits : splits.sort((a, b) => splitLength(b) - splitLength(a));
}

async function fileSplits(splitting: Splitting, { layout, options }: Input<unknown>, paths: string[]): Promise<Part[]> {
  const { files, config, isStreaming, warn } = splitting;
  const found = (await Promise.all(paths.map((path) => inputFiles(files, config, path)))).flat();
  // Each map of a job without reducers has its part file, so there an empty file counts, as in Hadoop.
  const keepsEmptyFiles = isStreaming || config.get(settings.reduces) === 0;
  const entries = found.filter(({ path, length }) => {
    const isCompressed = decoderOf(config, layout, path) !== undefined;
    if (isCompressed && length === 0) warn(`${path} has no bytes, so it is not a compressed file. It is skipped.`);
    return length > 0 || (keepsEmptyFiles && !isCompressed);
  });
  if (layout.kind === "lines" && layout.linesPerMap) return lineSplits(splitting, layout, layout.linesPerMap, entries);

  const total = entries.reduce((sum, { length }) => sum + length, 0);
  const goal = isStreaming && !options.combineFiles ? Math.floor(total / config.get(settings.maps)) : total;
  const [min, max] = [config.get(settings.minSplitSize), config.get(settings.maxSplitSize)];
  const fullSize = ({ blockSize }: StoredEntry): number =>
    Math.max(1, min, Math.min(max ?? blockSize, blockSize, goal));
  const isSplittable = ({ path }: StoredEntry): boolean =>
    !options.wholeFiles && !decoderOf(config, layout, path) && canBeFoundMidway(delimiterOf(layout, config) ?? "");
  const sizeOf = (file: StoredEntry): number => (isSplittable(file) ? fullSize(file) : Math.max(1, file.length));
  checkCount(
    entries.reduce((count, file) => count + Math.floor(file.length / fullSize(file)) * Number(isSplittable(file)), 0),
  );

  const parts = (await Promise.all(entries.map((file) => cut(files, file, sizeOf(file))))).flat();
  return options.combineFiles && entries[0] ? combined(parts, max ?? fullSize(entries[0])) : parts;
}

async function cut(
  files: FileStore,
  { path, length: fileLength, blockSize }: StoredEntry,
  size: number,
): Promise<Part[]> {
  const blocks = await files.blockLocations(path);
  const parts: Part[] = [];
  for (let start = 0; start < fileLength || parts.length === 0; ) {
    const length = fileLength - start > size * lastSplitSlack ? size : fileLength - start;
    const holders = blocks[Math.floor(start / blockSize)]?.locations ?? [];
    const [nodes, racks] = [holders.map(({ nodeName }) => nodeName), holders.map(({ rack }) => rack)];
    parts.push({ pieces: [{ path, start, length }], nodes: [...new Set(nodes)], racks: [...new Set(racks)] });
    start += length;
  }
  return parts;
}

/** Parts that share a node go together, as far as they fill a split. */
function combined(parts: Part[], size: number): Part[] {
  const nodeOf = ({ nodes }: Part): string => nodes.toSorted()[0] ?? "";
  const splits: Part[] = [];
  let room = -1;
  for (const part of parts.toSorted((a, b) => Number(nodeOf(a) > nodeOf(b)) - Number(nodeOf(a) < nodeOf(b)))) {
    if (splitLength(part) > room) {
      splits.push({ ...part, pieces: [] });
      room = size;
    }
    splits.at(-1)?.pieces.push(...part.pieces);
    room -= splitLength(part);
  }
  return splits;
}

/** A line belongs to the piece in which the one before it ends, so each piece but the first starts a byte early. */
async function lineSplits(
  { files, config }: Splitting,
  layout: Input<unknown>["layout"],
  linesPerMap: number,
  entries: StoredEntry[],
): Promise<Part[]> {
  const pieces: Piece[] = [];
  for (const { path, length } of entries) {
    if (decoderOf(config, layout, path) || !canBeFoundMidway(delimiterOf(layout, config) ?? "")) {
      const problem = "it is compressed, or its delimiter can overlap itself";
      throw new HowdahError("invalidArgument", `${path} cannot be cut into lines for each map: ${problem}.`);
    }
    const starts: number[] = [];
    let lines = 0;
    await visitRecords(openPiece(files, config, layout, { path, start: 0, length }), (_, { offset }) => {
      // A piece that starts at 0 reads the first line, so the line after an empty one cannot have its own.
      if (lines++ % linesPerMap === 0 && offset !== 1) checkCount(pieces.length + starts.push(Math.max(0, offset - 1)));
      return true;
    });
    for (const [index, start] of starts.entries())
      pieces.push({ path, start, length: (starts[index + 1] ?? length - 1) - start });
  }
  return pieces.map((piece) => ({ pieces: [piece], nodes: [], racks: [] }));
}

function checkCount(splits: number): void {
  if (splits <= maxSplits) return;
  const cure = `Combine small files, or raise ${settings.minSplitSize.name} or the lines for each map`;
  throw new HowdahError("invalidArgument", `The input makes more than ${maxSplits} splits. ${cure}.`);
}

function numberSplits(count: number, maps: number): Part[] {
  const boundary = (map: number): number => Math.ceil((count * map) / maps);
  return Array.from({ length: maps }, (_, map) => {
    return {
      pieces: [{ path: "", start: boundary(map), length: boundary(map + 1) - boundary(map) }],
      nodes: [],
      racks: [],
    };
  });
}

const countSuffixes: Record<string, number> = { "": 1, k: 1e3, m: 1e6, b: 1e9, t: 1e12 };

function parseCount(sources: string[]): number {
  const [, digits, suffix = ""] = /^(\d+)([kmbt]?)$/.exec(sources.join(" ").trim().toLowerCase()) ?? [];
  const count = Number(digits) * (countSuffixes[suffix] as number);
  if (Number.isSafeInteger(count)) return count;
  throw new HowdahError("invalidArgument", `This job takes a count, such as 1000 or 5m, not "${sources.join(" ")}".`);
}
