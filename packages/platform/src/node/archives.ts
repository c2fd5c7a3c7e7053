import { mkdir } from "node:fs/promises";
import { archiveKind } from "../archive-kind";
import { HowdahError, messageOf } from "../errors";

/** Its name tells its kind. The libraries keep every entry inside the directory. */
export async function unpack(archive: string, directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  try {
    if (archiveKind(archive) === "zip") await (await import("extract-zip")).default(archive, { dir: directory });
    else await (await import("tar")).extract({ file: archive, cwd: directory, strict: true, preserveOwner: false });
  } catch (cause) {
    throw new HowdahError("invalidArgument", `Cannot unpack ${archive.split("/").at(-1)}: ${messageOf(cause)}`, {
      cause,
    });
  }
}
