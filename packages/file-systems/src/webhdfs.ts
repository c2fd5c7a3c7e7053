import { posix } from "node:path";
import type { CreateOptions, Entry, Writer } from "@howdah/hdfs-client";
import { checkRange } from "@howdah/hdfs-client";
import { formatAcl, HowdahError, parseAcl, unless, wholeAcl } from "@howdah/platform";
import { contentFrom, entryOf, type FileContent, type Files, PlainFiles } from "./files";
import { type Query, WebHdfsConnection } from "./webhdfs-connection";

interface FileStatus
  extends Record<"length" | "replication" | "blockSize" | "modificationTime" | "accessTime" | "childrenNum", number> {
  type: string;
  pathSuffix: string;
  owner: string;
  group: string;
  permission: string;
  aclBit?: boolean;
}

export class WebHdfsFiles extends PlainFiles implements Files {
  private readonly http: WebHdfsConnection;

  constructor(
    readonly uri: string,
    readonly user: string,
    timeoutMs: number,
  ) {
    super();
    this.http = new WebHdfsConnection(uri, user, timeoutMs);
  }

  resolve(path: string): string {
    return this.http.resolve(path);
  }

  async status(path: string): Promise<Entry | undefined> {
    const reply = await this.http.call<{ FileStatus: FileStatus }>("GET GETFILESTATUS", path).catch(unless("notFound"));
    return reply && toEntry(this.resolve(path), reply.FileStatus);
  }

  async list(path: string): Promise<Entry[]> {
    const { FileStatuses } = await this.http.call<{ FileStatuses: { FileStatus: FileStatus[] } }>(
      "GET LISTSTATUS",
      path,
    );
    return FileStatuses.FileStatus.map((status) => toEntry(posix.join(this.resolve(path), status.pathSuffix), status));
  }

  async open(path: string, { start = 0, end = Number.POSITIVE_INFINITY } = {}): Promise<FileContent> {
    checkRange(path, start, end);
    const { length: fileLength } = await this.existing(path);
    let left = Math.min(end, fileLength) - start;
    const response = left > 0 ? await this.http.send("GET OPEN", path, { offset: start, length: left }) : undefined;
    const chunks = response?.[Symbol.asyncIterator]();
    const read = async (): Promise<Buffer | undefined> => {
      if (left <= 0) return undefined;
      const { value } = (await chunks?.next().catch(this.http.translate)) ?? {};
      if (!value) throw new HowdahError("ioFailure", `${this.uri}${this.resolve(path)} has ended ${left} bytes early`);
      left -= value.length;
      return value;
    };
    return contentFrom({ fileLength, read, close: () => void response?.destroy() });
  }

  async create(path: string, { overwrite = false, mode, replication, blockSize }: CreateOptions = {}): Promise<Writer> {
    const parameters = { overwrite, permission: mode?.toString(8), replication, blocksize: blockSize };
    const { upload, answer } = await this.http.startUpload(path, parameters);
    // A refusal may come while the bytes are still being sent.
    const refusal = answer.then(() => new Promise<never>(() => {}));
    let onRefusal: (error: unknown) => void = () => {};
    refusal.catch((error: unknown) => onRefusal(error));
    return {
      write: (bytes) =>
        new Promise((resolve, reject) => {
          onRefusal = reject;
          upload.write(bytes, (error) => (error ? refusal.catch(reject) : resolve()));
        }),
      flush: () => Promise.reject(new HowdahError("invalidArgument", "A file cannot be flushed over WebHDFS")),
      close: async () => {
        upload.end();
        (await answer).resume();
      },
      discard: async () => {
        upload.destroy();
        await this.delete(path);
      },
    };
  }

  async makeDirectories(path: string, mode?: number): Promise<void> {
    await this.http.call("PUT MKDIRS", path, { permission: mode?.toString(8) });
  }

  async rename(from: string, to: string, { overwrite = false } = {}): Promise<void> {
    await this.http.call("PUT RENAME", from, {
      destination: this.resolve(to),
      renameoptions: overwrite ? "OVERWRITE" : "NONE",
    });
  }

  async delete(path: string, { recursive = false } = {}): Promise<boolean> {
    return (await this.http.call<{ boolean: boolean }>("DELETE DELETE", path, { recursive })).boolean;
  }

  async setAttributes(path: string, attributes: Parameters<Files["setAttributes"]>[1]): Promise<void> {
    const { mode, owner, group, replication, modifiedMs, accessedMs } = attributes;
    const changes: Record<string, Query> = {
      SETPERMISSION: { permission: mode?.toString(8) },
      SETREPLICATION: { replication },
      SETTIMES: { modificationtime: modifiedMs, accesstime: accessedMs },
      SETOWNER: { owner, group },
    };
    for (const [operation, parameters] of Object.entries(changes))
      if (Object.values(parameters).some((value) => value !== undefined))
        await this.http.call(`PUT ${operation}`, path, parameters);
  }

  async trashIntervalMs(): Promise<number> {
    const reply = await this.http.call<{ FsServerDefaults: { trashInterval: number } }>("GET GETSERVERDEFAULTS", "/");
    return reply.FsServerDefaults.trashInterval * 60_000;
  }

  override async checksum(path: string): ReturnType<Files["checksum"]> {
    const { algorithm, bytes } = (
      await this.http.call<{ FileChecksum: Record<"algorithm" | "bytes", string> }>("GET GETFILECHECKSUM", path)
    ).FileChecksum;
    // Hadoop sends all of the buffer that its 28 bytes were in.
    return { algorithm, bytes: Buffer.from(bytes, "hex").subarray(0, 28) };
  }

  override async acl(path: string): Promise<string> {
    const { entries, permission } = (
      await this.http.call<{ AclStatus: { entries: string[]; permission: string } }>("GET GETACLSTATUS", path)
    ).AclStatus;
    return formatAcl(wholeAcl(Number.parseInt(permission, 8), parseAcl(entries.join())));
  }

  override async setAcl(path: string, entries: string): Promise<void> {
    await this.http.call("PUT SETACL", path, { aclspec: entries });
  }

  override async xattrs(path: string): ReturnType<Files["xattrs"]> {
    const { XAttrs } = await this.http.call<{ XAttrs: { name: string; value: string | null }[] }>(
      "GET GETXATTRS",
      path,
      {
        encoding: "hex",
      },
    );
    return XAttrs.map(({ name, value }) => ({ name, value: Buffer.from(value?.slice(2) ?? "", "hex") }));
  }

  override async setXattr(path: string, name: string, value: Buffer | undefined): Promise<void> {
    const setting = value && { "xattr.value": `0x${value.toString("hex")}`, flag: "CREATE,REPLACE" };
    await this.http.call(setting ? "PUT SETXATTR" : "PUT REMOVEXATTR", path, { "xattr.name": name, ...setting });
  }
}

function toEntry(path: string, status: FileStatus): Entry {
  const {
    type,
    length,
    owner,
    group,
    permission,
    replication,
    blockSize,
    modificationTime,
    accessTime,
    childrenNum,
    aclBit = false,
  } = status;
  const times = { modifiedMs: modificationTime, accessedMs: accessTime };
  const mode = Number.parseInt(permission, 8) & 0o1777;
  return entryOf(path, {
    isDirectory: type === "DIRECTORY",
    length,
    owner,
    group,
    mode,
    replication,
    blockSize,
    ...times,
    childCount: childrenNum,
    hasAcl: aclBit,
  });
}
