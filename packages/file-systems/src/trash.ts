import { posix } from "node:path";
import { type Configuration, settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { currentName, trashName } from "@howdah/hdfs-client/trash";
import { HowdahError, isError, messageOf } from "@howdah/platform";
import type { Files } from "./files";
import { WebHdfsFiles } from "./webhdfs";

export const trashOf = (files: Files): string => files.resolve(trashName);

/** 0 where there is no trash. */
export async function trashIntervalOf(files: Files, config: Configuration): Promise<number> {
  if (!(files instanceof HdfsClient || files instanceof WebHdfsFiles)) return 0;
  return (await files.trashIntervalMs()) || config.get(settings.trashIntervalMs);
}

/** The file system and the path by which it would go to a trash. Undefined if there is none, or it is in one. */
export async function wayToTrash(
  files: Files,
  path: string,
  config: Configuration,
): Promise<{ client: Files; path: string } | undefined> {
  if (files instanceof HdfsClient) files.requireMovable(path);
  const place = files instanceof HdfsClient ? files.behind(path) : { client: files, path };
  const isInTrash = `${place.path}/`.startsWith(`${trashOf(place.client)}/`);
  return !isInTrash && (await trashIntervalOf(place.client, config)) > 0 ? place : undefined;
}

/** Resolves with its new path. */
export async function moveToTrash(files: Files, path: string, skipAdvice: string): Promise<string> {
  if (!posix.relative(path, trashOf(files)).startsWith("../"))
    throw new HowdahError(
      "invalidArgument",
      `Cannot move "${files.uri}${path}" to the trash, as it contains the trash. ${skipAdvice}`,
    );
  // What was deleted before may have a name that is needed now, and a file may be where a directory must be.
  let target = `${trashOf(files)}/${currentName}`;
  const names = path.split("/").slice(1);
  for (const [index, name] of names.entries()) {
    const isFree = async (candidate: string): Promise<boolean> => {
      const there = await files.status(candidate);
      return !there || (there.isDirectory && index < names.length - 1);
    };
    let candidate = `${target}/${name}`;
    for (let stamp = Date.now(); !(await isFree(candidate)); stamp++)
      candidate = `${target}/${[...name].slice(0, 60).join("")}${stamp}`;
    target = candidate;
  }
  try {
    await files.makeDirectories(posix.dirname(trashOf(files)));
    for (const directory of [trashOf(files), posix.dirname(target)]) await files.makeDirectories(directory, 0o700);
    await files.rename(path, target);
  } catch (cause) {
    if (!isError(cause, "accessDenied", "overNameQuota", "overSpaceQuota", "invalidArgument", "badSnapshot"))
      throw cause;
    const advice = isError(cause, "overNameQuota", "overSpaceQuota") ? `. ${skipAdvice}` : "";
    throw new HowdahError(cause.kind, `Failed to move to trash: ${files.uri}${path}: ${messageOf(cause)}${advice}`, {
      cause,
    });
  }
  return target;
}
