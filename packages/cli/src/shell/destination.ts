import { HowdahError } from "@howdah/platform";
import { joinShown, noSuchPath, pathError } from "./shell";

export type PathKind = "file" | "directory" | undefined;

/** One of the two file systems that a copy or a move may end in. */
export interface Side {
  /** For messages, such as "in HDFS". */
  where: string;
  kindOf(path: string): Promise<PathKind>;
  parentOf(path: string): string;
}

/** As with cp: sources go into a destination that is a directory, and one alone may take a new name. */
export async function targetsIn(
  side: Side,
  destination: string,
  sourceCount: number,
): Promise<(sourceName: string) => string> {
  const kind = await side.kindOf(destination);
  if (kind === "directory") return (sourceName) => joinShown(destination, sourceName);
  const mustBeDirectory = sourceCount > 1 || destination.endsWith("/");
  if (kind === "file" && mustBeDirectory) throw pathError(destination, "Is not a directory");
  const parent = mustBeDirectory ? destination : side.parentOf(destination);
  await requireParent(side, destination, parent);
  return () => destination;
}

export async function requireParent(side: Side, path: string, parent = side.parentOf(path)): Promise<void> {
  if ((await side.kindOf(parent)) === "directory") return;
  throw new HowdahError("notFound", `\`${path}': ${noSuchPath} (there is no directory ${parent} ${side.where})`);
}
