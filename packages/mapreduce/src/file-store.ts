import type { FileSystems } from "@howdah/file-systems";
import type { LocatedBlock } from "@howdah/rpc/generated/hdfs";

export interface StoredEntry {
  path: string;
  name: string;
  isDirectory: boolean;
  length: number;
  blockSize: number;
  modifiedMs: number;
}

export interface OpenRange {
  fileLength: number;
  /** Good only until the next read. Undefined at the range's end. */
  read(): Promise<Buffer | undefined>;
  close(): void;
}

export interface NewFile {
  write(bytes: Uint8Array): Promise<void>;
  close(): Promise<void>;
  discard(): Promise<void>;
}

/** What a job needs of a file system: HDFS, or the local disk. */
export interface FileStore {
  readonly uri: string;
  readonly user: string;
  resolve(path: string): string;
  status(path: string): Promise<StoredEntry | undefined>;
  list(path: string): Promise<StoredEntry[]>;
  blockLocations(path: string): Promise<LocatedBlock[]>;
  open(path: string, range: { start: number; end: number }): Promise<OpenRange>;
  create(path: string, options: { needsParent: true; overwrite?: boolean; mode?: number }): Promise<NewFile>;
  claimDirectory(path: string, options?: { needsParent: boolean }): Promise<void>;
  rename(from: string, to: string, options?: { overwrite: boolean }): Promise<void>;
  delete(path: string, options?: { recursive: boolean }): Promise<boolean>;
}

/** A job writes to the default file system, and may read from any. A path elsewhere stays a URI. */
export function readingAnywhere(systems: FileSystems): FileStore {
  const { home } = systems;
  return {
    uri: home.uri,
    user: home.user,
    resolve: (path) => (systems.of(path) === home ? "" : systems.of(path).uri) + systems.of(path).resolve(path),
    async status(path) {
      const entry = await systems.of(path).status(path);
      return entry && systems.qualified(systems.of(path), entry);
    },
    list: async (path) =>
      (await systems.of(path).list(path)).map((entry) => systems.qualified(systems.of(path), entry)),
    blockLocations: (path) => systems.of(path).blockLocations(path),
    open: (path, range) => systems.of(path).open(path, range),
    create: (path, options) => home.create(path, options),
    claimDirectory: (path, options) => home.claimDirectory(path, options),
    rename: (from, to, options) => home.rename(from, to, options),
    delete: (path, options) => home.delete(path, options),
  };
}

/** @param path As `resolve` gives it. */
export function uriOf({ uri }: FileStore, path: string): string {
  return /^\w+:\/\//.test(path) ? path : uri + path;
}

export function isLocal({ uri }: FileStore): boolean {
  return uri.startsWith("file:");
}

export async function* contentOf(files: FileStore, { path, length }: StoredEntry): AsyncGenerator<Buffer> {
  const range = await files.open(path, { start: 0, end: length });
  try {
    for (let bytes = await range.read(); bytes; bytes = await range.read()) yield bytes;
  } finally {
    range.close();
  }
}
