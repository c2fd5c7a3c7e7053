import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, posix } from "node:path";
import { systemCode } from "@howdah/platform";
import type { PathKind, Side } from "./destination";
import type { Shell } from "./shell";

const kindFrom = (isDirectory: boolean | undefined): PathKind =>
  isDirectory === undefined ? undefined : isDirectory ? "directory" : "file";

/** The file system that a path is in. */
export function sideOf(shell: Shell, given: string): Side {
  const files = shell.all.of(given);
  const isDefault = files === shell.all.home;
  return {
    where: isDefault ? "in HDFS" : "there",
    kindOf: async (path) => kindFrom((await shell.lookUp(path))?.isDirectory),
    parentOf: (path) => (isDefault ? "" : files.uri) + posix.dirname(files.resolve(path)),
  };
}

/** A local path is never read as a pattern. */
export const localSide: Side = {
  where: "on the local disk",
  kindOf: async (path) => kindFrom((await localStatus(path))?.isDirectory()),
  parentOf: dirname,
};

export function localStatus(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error: unknown) => {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return undefined;
    throw error;
  });
}
