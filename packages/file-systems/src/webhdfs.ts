/** A client of WebHDFS, which is how a Hadoop cluster of any version is reached. */
import { once } from "node:events";
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { posix } from "node:path";
import { text } from "node:stream/consumers";
import type { CreateOptions, Entry, Writer } from "@howdah/hdfs-client";
import { type ErrorKind, formatAcl, HowdahError, messageOf, parseAcl, unless, wholeAcl } from "@howdah/platform";
import { contentFrom, entryOf, type FileContent, type Files, PlainFiles } from "./files";

type Query = Record<string, string | number | boolean | undefined>;

interface FileStatus
  extends Record<"length" | "replication" | "blockSize" | "modificationTime" | "accessTime" | "childrenNum", number> {
  type: string;
  pathSuffix: string;
  owner: string;
  group: string;
  permission: string;
  aclBit?: boolean;
}

const kindsByException: Record<string, ErrorKind> = {
  FileNotFoundException: "notFound",
  FileAlreadyExistsException: "alreadyExists",
  AccessControlException: "accessDenied",
  PathIsNotEmptyDirectoryException: "notEmpty",
  ParentNotDirectoryException: "notADirectory",
  IllegalArgumentException: "invalidArgument",
};

export class WebHdfsFiles extends PlainFiles implements Files {
  constructor(
    readonly uri: string,
    readonly user: string,
    private readonly timeoutMs: number,
  ) {
    super();
  }

  resolve(path: string): string {
    return posix.resolve(`/user/${this.user}`, path.replace(/^webhdfs:\/\/[^/]*\/?/i, "/"));
  }

  async status(path: string): Promise<Entry | undefined> {
    const reply = await this.call<{ FileStatus: FileStatus }>("GET GETFILESTATUS", path).catch(unless("notFound"));
    return reply && toEntry(this.resolve(path), reply.FileStatus);
  }

  async list(path: string): Promise<Entry[]> {
    const { FileStatuses } = await this.call<{ FileStatuses: { FileStatus: FileStatus[] } }>("GET LISTSTATUS", path);
    return FileStatuses.FileStatus.map((status) => toEntry(posix.join(this.resolve(path), status.pathSuffix), status));
  }

  async open(path: string, { start = 0, end = Number.POSITIVE_INFINITY } = {}): Promise<FileContent> {
    const { length: fileLength } = await this.existing(path);
    let left = Math.min(end, fileLength) - start;
    const response = left > 0 ? await this.send("GET OPEN", path, { offset: start, length: left }) : undefined;
    const chunks = response?.[Symbol.asyncIterator]();
    const read = async (): Promise<Buffer | undefined> => {
      if (left <= 0) return undefined;
      const { value } = (await chunks?.next().catch(this.translate)) ?? {};
      if (!value) throw new HowdahError("ioFailure", `${this.uri}${this.resolve(path)} has ended ${left} bytes early`);
      left -= value.length;
      return value;
    };
    return contentFrom({ fileLength, read, close: () => void response?.destroy() });
  }

  async create(path: string, { overwrite = false, mode, replication, blockSize }: CreateOptions = {}): Promise<Writer> {
    const parameters = { overwrite, permission: mode?.toString(8), replication, blocksize: blockSize };
    const { headers } = (await this.answerTo(this.start("PUT", this.urlOf("CREATE", path, parameters)).end())).resume();
    if (!headers.location) throw new HowdahError("ioFailure", `${this.uri} has named no DataNode for ${path}`);
    const upload = this.start("PUT", headers.location).setHeader("content-type", "application/octet-stream");
    const answer = this.answerTo(upload);
    // A refusal may come while the bytes are still being sent.
    const refusal = answer.then(() => new Promise<never>(() => {}));
    void Promise.allSettled([refusal]);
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
    await this.call("PUT MKDIRS", path, { permission: mode?.toString(8) });
  }

  async rename(from: string, to: string, { overwrite = false } = {}): Promise<void> {
    await this.call("PUT RENAME", from, {
      destination: this.resolve(to),
      renameoptions: overwrite ? "OVERWRITE" : "NONE",
    });
  }

  async delete(path: string, { recursive = false } = {}): Promise<boolean> {
    return (await this.call<{ boolean: boolean }>("DELETE DELETE", path, { recursive })).boolean;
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
        await this.call(`PUT ${operation}`, path, parameters);
  }

  async trashIntervalMs(): Promise<number> {
    const reply = await this.call<{ FsServerDefaults: { trashInterval: number } }>("GET GETSERVERDEFAULTS", "/");
    return reply.FsServerDefaults.trashInterval * 60_000;
  }

  override async checksum(path: string): ReturnType<Files["checksum"]> {
    const { algorithm, bytes } = (
      await this.call<{ FileChecksum: Record<"algorithm" | "bytes", string> }>("GET GETFILECHECKSUM", path)
    ).FileChecksum;
    // Hadoop sends all of the buffer that its 28 bytes were in.
    return { algorithm, bytes: Buffer.from(bytes, "hex").subarray(0, 28) };
  }

  override async acl(path: string): Promise<string> {
    const { entries, permission } = (
      await this.call<{ AclStatus: { entries: string[]; permission: string } }>("GET GETACLSTATUS", path)
    ).AclStatus;
    return formatAcl(wholeAcl(Number.parseInt(permission, 8), parseAcl(entries.join())));
  }

  override async setAcl(path: string, entries: string): Promise<void> {
    await this.call("PUT SETACL", path, { aclspec: entries });
  }

  override async xattrs(path: string): ReturnType<Files["xattrs"]> {
    const { XAttrs } = await this.call<{ XAttrs: { name: string; value: string | null }[] }>("GET GETXATTRS", path, {
      encoding: "hex",
    });
    return XAttrs.map(({ name, value }) => ({ name, value: Buffer.from(value?.slice(2) ?? "", "hex") }));
  }

  override async setXattr(path: string, name: string, value: Buffer | undefined): Promise<void> {
    const setting = value && { "xattr.value": `0x${value.toString("hex")}`, flag: "CREATE,REPLACE" };
    await this.call(setting ? "PUT SETXATTR" : "PUT REMOVEXATTR", path, { "xattr.name": name, ...setting });
  }

  private async call<Reply>(operation: string, path: string, parameters: Query = {}): Promise<Reply> {
    const body = await text(await this.send(operation, path, parameters)).catch(this.translate);
    if (/^(\{|$)/.test(body)) return JSON.parse(body || "{}");
    throw new HowdahError(
      "wrongService",
      `${this.uri} does not speak WebHDFS. A NameNode's port for that is usually 9870.`,
    );
  }

  /** Follows the one redirect that WebHDFS has, to a DataNode. */
  private async send(operation: string, path: string, parameters: Query): Promise<IncomingMessage> {
    const [method = "", name = ""] = operation.split(" ");
    const response = await this.answerTo(this.start(method, this.urlOf(name, path, parameters)).end());
    const { location } = response.headers;
    if (response.statusCode !== 307 || !location) return response;
    response.resume();
    return this.answerTo(this.start(method, location).end());
  }

  private urlOf(operation: string, path: string, parameters: Query): string {
    const given = Object.entries({ op: operation, "user.name": this.user, ...parameters }).filter(
      ([, value]) => value !== undefined,
    );
    const query = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    return `${this.uri.replace(/^webhdfs/, "http")}/webhdfs/v1${this.resolve(path).split("/").map(encodeURIComponent).join("/")}?${query}`;
  }

  private start(method: string, url: string): ClientRequest {
    const sending = request(url, { method, timeout: this.timeoutMs });
    return sending.on("timeout", () => sending.destroy(new Error(`it was silent for ${this.timeoutMs / 1000} s`)));
  }

  private async answerTo(sending: ClientRequest): Promise<IncomingMessage> {
    // After the answer, a failure shows in the stream of its body.
    const [response] = (await once(
      sending.on("error", () => sending.destroy()),
      "response",
    ).catch(this.translate)) as [IncomingMessage];
    if ((response.statusCode ?? 0) < 400) return response;
    const body = await text(response).catch(this.translate);
    if (response.statusMessage === "TLS required")
      throw new HowdahError(
        "accessDenied",
        `${this.uri} is a secure cluster's, which these commands reach by hdfs://.`,
      );
    const {
      exception = "",
      message = `${this.uri} has answered ${response.statusCode}. Is that a NameNode's port for the web, usually 9870?`,
    } = (body.startsWith('{"RemoteException"') && JSON.parse(body).RemoteException) || {};
    throw new HowdahError(kindsByException[exception] ?? "ioFailure", message.split("\n")[0]);
  }

  private readonly translate = (cause: unknown): never => {
    const advice = "A NameNode's port for the web is usually 9870, and its DataNodes must be reachable too.";
    throw new HowdahError("unreachable", `Cannot reach ${this.uri}: ${messageOf(cause)}. ${advice}`, { cause });
  };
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
