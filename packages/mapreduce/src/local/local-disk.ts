import * as fs from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type ErrorKind, HowdahError, messageOf, systemCode } from "@howdah/platform";
import type { FileStore, NewFile, OpenRange, StoredEntry } from "../file-store";

// As in Hadoop's local file system.
const blockSize = 32 * 2 ** 20;
const readBytes = 2 ** 20;

const kindsByCode: Record<string, ErrorKind> = {
  ENOENT: "notFound",
  ENOTDIR: "notFound",
  EEXIST: "alreadyExists",
  ENOTEMPTY: "notEmpty",
};

function translate(cause: unknown): never {
  const kind = kindsByCode[systemCode(cause) ?? ""];
  throw kind ? new HowdahError(kind, messageOf(cause), { cause }) : cause;
}

export class LocalDisk implements FileStore {
  readonly uri = "file://";

  constructor(readonly user: string) {}

  resolve(path: string): string {
    if (path === "") throw new HowdahError("invalidArgument", "A path cannot be empty");
    if (!/^(?!file:)\w+:\/\//i.test(path)) return resolve(path.replace(/^file:(\/\/)?(?=\/)/i, ""));
    throw new HowdahError("invalidArgument", `${path} is not on the local disk, where this job's other files are.`);
  }

  async status(given: string): Promise<StoredEntry | undefined> {
    const path = this.resolve(given);
    try {
      const stats = await fs.stat(path);
      return {
        path,
        name: basename(path),
        isDirectory: stats.isDirectory(),
        length: stats.size,
        blockSize,
        modifiedMs: stats.mtimeMs,
      };
    } catch (error) {
      if (kindsByCode[systemCode(error) ?? ""] === "notFound") return undefined;
      throw error;
    }
  }

  async list(path: string): Promise<StoredEntry[]> {
    const names = (await fs.readdir(path).catch(translate)).sort();
    return (await Promise.all(names.map((name) => this.status(join(path, name))))).filter(
      (entry) => entry !== undefined,
    );
  }

  async blockLocations(): Promise<never[]> {
    return [];
  }

  async open(path: string, { start, end }: { start: number; end: number }): Promise<OpenRange> {
    const file = await fs.open(path).catch(translate);
    const { size: fileLength } = await file.stat();
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(readBytes, fileLength - start)));
    let position = start;
    return {
      fileLength,
      async read() {
        const { bytesRead } = await file.read(buffer, 0, Math.min(buffer.length, end - position), position);
        position += bytesRead;
        return bytesRead > 0 ? buffer.subarray(0, bytesRead) : undefined;
      },
      close: () => void file.close(),
    };
  }

  async create(path: string, { overwrite = false }: { overwrite?: boolean }): Promise<NewFile> {
    const file = await fs.open(path, overwrite ? "w" : "wx").catch(translate);
    return {
      write: (bytes) => file.writeFile(bytes),
      close: () => file.close(),
      discard: () => file.close().then(() => fs.rm(path, { force: true })),
    };
  }

  async claimDirectory(path: string, { needsParent = false } = {}): Promise<void> {
    if (!needsParent) await fs.mkdir(dirname(path), { recursive: true });
    await fs.mkdir(path).catch(translate);
  }

  rename(from: string, to: string): Promise<void> {
    return fs.rename(from, to).catch(translate);
  }

  async delete(path: string, { recursive = false } = {}): Promise<boolean> {
    const entry = await this.status(path);
    if (entry) await (entry.isDirectory && !recursive ? fs.rmdir(path) : fs.rm(path, { recursive })).catch(translate);
    return entry !== undefined;
  }
}
