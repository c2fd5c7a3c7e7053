import * as fs from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Disk, lockName, type OpenFile, type Store, withFile } from "../disk";
import { HowdahError, messageOf, systemCode } from "../errors";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
const openFlags = {
  read: "r",
  readPlain: O_RDONLY | O_NOFOLLOW | O_NONBLOCK,
  create: "wx",
  createExecutable: "wx",
  update: "r+",
};
const lockedHere = new Set<string>();

export const nodeDisk: Disk = {
  open: async (path, mode) =>
    openFile(path, await fs.open(path, openFlags[mode], mode === "createExecutable" ? 0o777 : 0o666)),
  readFile: (path) => unlessMissing(fs.readFile(path)),
  sizeOf: async (path) => (await fs.stat(path)).size,
  list: async (directory) => (await unlessMissing(fs.readdir(directory)))?.sort() ?? [],
  async listFiles(directory) {
    const entries = (await unlessMissing(fs.readdir(directory, { withFileTypes: true }))) ?? [];
    return entries.flatMap((entry) => (entry.isFile() ? entry.name : [])).sort();
  },
  makeDirectory: (path) => fs.mkdir(path, { recursive: true }),
  syncDirectory: (path) => withFile(nodeDisk.open(path, "read"), (directory) => directory.sync()),
  rename: fs.rename,
  symlink: fs.symlink,
  remove: (path) => fs.rm(path, { recursive: true, force: true, maxRetries: 3 }),
  async space(directory) {
    const { bsize, blocks, bavail } = await fs.statfs(directory);
    return { capacityBytes: blocks * bsize, freeBytes: bavail * bsize };
  },
  // Node has no flock. LevelDB's lock is the kernel's, so it cannot go stale and holds between containers.
  async lock(directory) {
    const path = resolve(directory);
    // A second try would close the lock's file, and the kernel would then drop the first one's lock.
    if (lockedHere.has(path)) throw new HowdahError("inUse", `${directory} is in use already.`);
    lockedHere.add(path);
    const store = await openLevel(join(directory, lockName), directory).catch((error: unknown) => {
      lockedHere.delete(path);
      throw error;
    });
    return { release: () => store.close().finally(() => lockedHere.delete(path)) };
  },
  openStore: (directory) => openLevel(directory, directory),
};

function openFile(path: string, handle: fs.FileHandle): OpenFile {
  return {
    async read(target, position) {
      for (let done = 0; done < target.length; ) {
        const { bytesRead } = await handle.read(target, done, target.length - done, position + done);
        if (bytesRead === 0) throw new HowdahError("corrupt", `${path} ends early, at byte ${position + done}`);
        done += bytesRead;
      }
    },
    async write(bytes, position) {
      // On a full disk, a write may come up short without an error.
      for (let done = 0; done < bytes.length; ) {
        done += (await handle.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      }
    },
    truncate: (length) => handle.truncate(length),
    sync: () => handle.sync(),
    close: () => handle.close(),
  };
}

async function openLevel(location: string, shownAs: string): Promise<Store> {
  const { Level } = await import("level");
  // Only the newest records of a log are read often, so the usual 4 MiB and 1,000 mapped tables would just hold memory.
  // LevelDB takes no fewer than 74 files.
  const options = { keyEncoding: "buffer", valueEncoding: "buffer", writeBufferSize: 2 ** 20, maxOpenFiles: 74 };
  const level = new Level<Buffer, Buffer>(location, options);
  try {
    await level.open();
  } catch (error) {
    const cause = error instanceof Error ? (error.cause ?? error) : error;
    if (systemCode(cause) === "LEVEL_LOCKED")
      throw new HowdahError(
        "inUse",
        `${shownAs} is locked by another process. Stop it (a local cluster with howdah cluster stop), or choose another directory.`,
      );
    const kind = systemCode(cause) === "LEVEL_CORRUPTION" ? "corrupt" : "ioFailure";
    throw new HowdahError(kind, `Cannot open ${shownAs}: ${messageOf(cause)}`, { cause });
  }
  return {
    put: (entries) =>
      level.batch(
        entries.map(([key, value]) => ({ type: "put", key, value })),
        { sync: true },
      ),
    entriesFrom: (firstKey) => level.iterator({ gte: firstKey }),
    clear: (range) => level.clear(range),
    close: () => level.close(),
  };
}

async function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (systemCode(error) === "ENOENT") return undefined;
    throw error;
  }
}
