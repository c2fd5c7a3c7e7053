/** What `distcp -delete` removes, and what it must not. */
import { realpath } from "node:fs/promises";
import type { FileSystem } from "howdah";
import { refuse } from "../arguments";
import type { Copy } from "./distcp-plan";
import { below } from "./files";

const isLocal = (path: string): boolean => /^file:/i.test(path);
const withoutUri = (path: string): string => path.replace(/^\w+:(\/\/[^/]*)?/, "");
const asDirectory = (path: string): string => path.replace(/\/?$/, "/");

async function truePathOf(path: string): Promise<string> {
  return isLocal(path) ? realpath(withoutUri(path)) : withoutUri(path);
}

/** One file system may go by several URIs, so a source is known by its path and its time. */
export async function requireSourcesOutside(fs: FileSystem, copies: Copy[]): Promise<void> {
  const top = copies[0]?.target ?? "";
  if (!(await fs.stat(top))) return;
  const trueTop = asDirectory(await truePathOf(top));
  for (const { source } of copies.filter(({ target }) => target === top)) {
    const path = await truePathOf(source.path);
    const twin = path.startsWith(trueTop) ? await fs.stat(below(top, path.slice(trueTop.length))) : undefined;
    if (twin && Number(twin.modified) === Number(source.modified))
      refuse(`${source.path} is inside ${top}, so -delete would remove it.`);
  }
}

/** What the target has and the sources lack. A directory is named once, and one behind a link is left alone. */
export async function* strays(fs: FileSystem, copies: Copy[]): AsyncGenerator<string> {
  const wanted = new Set(copies.map(({ target }) => target));
  const directories = copies.filter(({ source }) => source.isDirectory).map(({ target }) => target);
  const [top = ""] = directories;
  for (const directory of directories) {
    const expected = `${await truePathOf(top)}/${directory.slice(top.length)}/`.replace(/\/+/g, "/");
    if (asDirectory(await truePathOf(directory)) !== expected) continue;
    for (const { name, path } of await fs.list(directory)) if (!wanted.has(below(directory, name))) yield path;
  }
}
