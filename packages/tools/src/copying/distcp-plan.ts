/** What goes where, by Hadoop's rules. */
import { type FileStatus, type FileSystem, HowdahError } from "howdah";
import { refuse } from "../arguments";
import { below, walk } from "./files";

export interface Copy {
  source: FileStatus;
  target: string;
}

/**
 * @param mergesContents With -update or -overwrite, a directory's contents go into the target. Otherwise the directory
 * itself does, unless it is alone and the target is new.
 */
export async function planCopies(
  fs: FileSystem,
  patterns: string[],
  target: string,
  mergesContents: boolean,
): Promise<Copy[]> {
  const sources: FileStatus[] = [];
  for (const pattern of patterns) {
    const matches = await fs.glob(pattern);
    if (matches.length === 0) throw new HowdahError("notFound", `${pattern} doesn't exist`);
    sources.push(...matches);
  }
  const existing = await fs.stat(target);
  if (existing?.isDirectory === false && (sources.length > 1 || sources[0]?.isDirectory))
    refuse(`${target} is a file, so it cannot take a directory or several sources.`);
  const becomesTarget = sources.length === 1 && !existing?.isDirectory;
  const byTarget = new Map<string, Copy>();
  for (const top of sources) {
    const name = becomesTarget || (mergesContents && top.isDirectory) ? "" : top.name;
    for await (const { status: source, relative } of walk(fs, top, name)) {
      const rival = byTarget.get(relative)?.source;
      if (rival && rival.path !== source.path && !(rival.isDirectory && source.isDirectory))
        refuse(`${rival.path} and ${source.path} would both be copied to ${below(target, relative)}.`);
      if (source.path === below(existing?.path ?? target, relative))
        refuse(`${source.path} would be copied onto itself.`);
      byTarget.set(relative, { source, target: below(existing?.path ?? target, relative) });
    }
  }
  return [...byTarget.values()];
}

// A small file costs about as much as this many bytes more.
const costPerFile = 2 ** 20;

/** The largest first, each to the batch that has least so far. */
export function shareOut(files: Copy[], count: number): Copy[][] {
  const batches = Array.from({ length: Math.min(count, files.length) }, () => ({ cost: 0, copies: [] as Copy[] }));
  for (const copy of files.toSorted((a, b) => b.source.size - a.source.size)) {
    const lightest = batches.reduce((least, batch) => (batch.cost < least.cost ? batch : least));
    lightest.cost += copy.source.size + costPerFile;
    lightest.copies.push(copy);
  }
  return batches.map(({ copies }) => copies);
}
