import { mkdir } from "node:fs/promises";
import { posix } from "node:path";
import { archiveKind } from "../archive-kind";
import { HowdahError, messageOf } from "../errors";

const fileTypeBits = 0o170000;
const symbolicLink = 0o120000;

/** Its name tells its kind. Every entry stays inside the directory. */
export async function unpack(archive: string, directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  try {
    if (archiveKind(archive) === "zip")
      await (await import("extract-zip")).default(archive, { dir: directory, onEntry: linkGuard() });
    else await (await import("tar")).extract({ file: archive, cwd: directory, strict: true, preserveOwner: false });
  } catch (cause) {
    throw new HowdahError("invalidArgument", `Cannot unpack ${archive.split("/").at(-1)}: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** The library for zip would write through a link that an earlier entry has made. */
function linkGuard(): (entry: { fileName: string; externalFileAttributes: number }) => void {
  const links = new Set<string>();
  return ({ fileName, externalFileAttributes }) => {
    // Some disks tell neither letter case nor forms of an accent apart.
    const name = posix.join("/", fileName, ".").normalize().toLowerCase();
    for (let above = name; above !== "/"; above = posix.dirname(above))
      if (links.has(above)) throw new Error(`${fileName} would be written through a link`);
    if (((externalFileAttributes >>> 16) & fileTypeBits) === symbolicLink) links.add(name);
  };
}
