/** Every stored format carries a version, and a release refuses by name what a newer one wrote. */
import { type Disk, replaceFile } from "./disk";
import { HowdahError } from "./errors";

export interface StoredFormat {
  name: string;
  version: number;
}

export function checkVersion(format: StoredFormat, found: number, path: string): void {
  if (found <= format.version) return;
  throw new HowdahError(
    "invalidArgument",
    `${path} is in ${format.name} format ${found}, and this Howdah reads up to ${format.version}. Use a newer Howdah.`,
  );
}

/** Small descriptions, such as a directory's VERSION file, are JSON that opens with the format's name and version. */
export function writeManifest(disk: Disk, path: string, format: StoredFormat, content: object): Promise<void> {
  return replaceFile(disk, path, [formatManifest(format, content, 2)]);
}

/** Without an indent, it is one line. */
export function formatManifest({ name, version }: StoredFormat, content: object, indent = 0): Buffer {
  return Buffer.from(`${JSON.stringify({ format: name, version, ...content }, null, indent)}\n`);
}

export async function readManifest<T>(disk: Disk, path: string, format: StoredFormat): Promise<T | undefined> {
  const bytes = await disk.readFile(path);
  return bytes && parseManifest<T>(bytes, path, format);
}

export function parseManifest<T>(bytes: Buffer, path: string, format: StoredFormat): T {
  const refusal = `${path} is damaged, or does not describe a Howdah ${format.name}.`;
  let manifest: { format?: unknown; version?: unknown } | null;
  try {
    manifest = JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new HowdahError("corrupt", refusal, { cause });
  }
  if (manifest?.format !== format.name || typeof manifest.version !== "number") {
    throw new HowdahError("corrupt", refusal);
  }
  checkVersion(format, manifest.version, path);
  const { format: _format, version: _version, ...content } = manifest;
  return content as T;
}
