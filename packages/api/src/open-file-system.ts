import type { Writable } from "node:stream";
import { type FileContent, FileSystems, requireHdfs } from "@howdah/file-systems";
import { type Entry, expandGlob, writeAndClose } from "@howdah/hdfs-client";
import { HowdahError, wholeOf } from "@howdah/platform";
import { currentUser, nodeHost, programSettings } from "./environment";
import type { FileStatus, FileSystem, FileSystemOptions } from "./file-system";
import { readStream, writeStream } from "./streams";
import { createWriter } from "./writing";

/** It connects at the first call. */
export async function openFileSystem(options: FileSystemOptions = {}): Promise<FileSystem> {
  const { uri, confDir } = options;
  const overrides = { ...options.settings, ...(uri === undefined ? {} : { "fs.defaultFS": uri }) };
  const config = (await programSettings(confDir)).withValues(overrides, "openFileSystem()");
  const systems = new FileSystems(nodeHost(config), config, { user: options.user ?? currentUser(config) });
  const at = (path: string): ReturnType<FileSystems["of"]> => systems.of(path);
  const statusAt = (path: string) => (entry: Entry) => statusOf(systems.qualified(at(path), entry));
  const writeStreams = new Set<Writable>();
  const open = async (path: string, { start = 0, end = Number.POSITIVE_INFINITY } = {}): Promise<FileContent> =>
    at(path).open(path, { start, end: end + 1 });

  return {
    uri: systems.home.uri,
    createReadStream: (path, range) => readStream(() => open(path, range)),
    async *readChunks(path, range) {
      yield* await open(path, range);
    },
    createWriteStream(path, options) {
      const stream = writeStream(async () => createWriter(at(path), path, options));
      writeStreams.add(stream);
      return stream.once("close", () => writeStreams.delete(stream));
    },
    readFile: async (path) => wholeOf(await open(path)),
    async writeFile(path, content, options) {
      const bytes = typeof content === "string" ? Buffer.from(content) : content;
      if (!(bytes instanceof Uint8Array)) throw new HowdahError("invalidArgument", "A file takes a string or bytes");
      await writeAndClose(await createWriter(at(path), path, options), bytes);
    },
    async truncate(path, size) {
      const client = requireHdfs(at(path));
      if ((await client.truncate(path, size)) || (await client.awaitClosed(path))) return;
      throw new HowdahError(
        "timedOut",
        `${path} is truncated, but stays open until its DataNodes have cut its last block`,
      );
    },

    stat: async (path) =>
      at(path)
        .status(path)
        .then((entry) => entry && statusAt(path)(entry)),
    list: async (path) => (await at(path).list(path)).map(statusAt(path)),
    glob: async (pattern) => (await expandGlob(at(pattern), pattern)).map(statusAt(pattern)),
    blockLocations: async (path) =>
      (await at(path).blockLocations(path)).map(({ block, offset, locations }) => ({
        id: block.id,
        offset,
        size: block.length,
        replicas: locations.map(({ nodeName, rack }) => ({ node: nodeName, rack })),
      })),
    checksum: async (path) =>
      at(path)
        .checksum(path)
        .then((sum) => sum && { algorithm: sum.algorithm, hex: sum.bytes.toString("hex") }),

    mkdir: async (path, options) => at(path).makeDirectories(path, options?.mode),
    async rename(from, to, options) {
      if (at(from) !== at(to))
        throw new HowdahError("invalidArgument", `${to} is not in the file system ${at(from).uri}`);
      await at(from).rename(from, to, options);
    },
    remove: async (path, options) => at(path).delete(path, options),
    chmod: async (path, mode) => at(path).setAttributes(path, { mode }),
    chown: async (path, { owner, group }) => at(path).setAttributes(path, { owner, group }),
    utimes: async (path, { accessed, modified }) =>
      at(path).setAttributes(path, { accessedMs: accessed?.getTime(), modifiedMs: modified?.getTime() }),
    getAcl: async (path) => at(path).acl(path),
    setAcl: async (path, entries) => at(path).setAcl(path, entries),
    getXattrs: async (path) =>
      Object.fromEntries((await at(path).xattrs(path)).map(({ name, value }) => [name, value])),
    setXattr: async (path, name, value) =>
      at(path).setXattr(path, name, value === undefined ? undefined : Buffer.from(value)),
    close() {
      // A stream that has failed still needs the connection, to remove its file.
      const tidying = [...writeStreams].filter(({ destroyed }) => destroyed);
      const tidied = tidying.map((stream) => new Promise((resolve) => stream.once("close", resolve)));
      void Promise.all(tidied).then(() => systems.close());
    },
  };
}

function statusOf(entry: Entry): FileStatus {
  const { path, name, isDirectory, length: size, replication, blockSize, owner, group, mode } = entry;
  const times = { modified: new Date(entry.modifiedMs), accessed: new Date(entry.accessedMs) };
  return { path, name, isDirectory, size, replication, blockSize, owner, group, mode, ...times };
}
