/** The HTTP beneath WebHDFS: its URLs, its redirect, and its failures in our terms. */

import { once } from "node:events";
import { type ClientRequest, type IncomingMessage, request } from "node:http";
import { posix } from "node:path";
import { text } from "node:stream/consumers";
import { type ErrorKind, HowdahError, messageOf } from "@howdah/platform";

export type Query = Record<string, string | number | boolean | undefined>;

const kindsByException: Record<string, ErrorKind> = {
  FileNotFoundException: "notFound",
  FileAlreadyExistsException: "alreadyExists",
  AccessControlException: "accessDenied",
  PathIsNotEmptyDirectoryException: "notEmpty",
  ParentNotDirectoryException: "notADirectory",
  IllegalArgumentException: "invalidArgument",
};

export class WebHdfsConnection {
  constructor(
    private readonly uri: string,
    private readonly user: string,
    private readonly timeoutMs: number,
  ) {}

  resolve(path: string): string {
    return posix.resolve(`/user/${this.user}`, path.replace(/^webhdfs:\/\/[^/]*\/?/i, "/"));
  }

  /** @param operation An HTTP method and an `op`, such as "GET LISTSTATUS". */
  async call<Reply>(operation: string, path: string, parameters: Query = {}): Promise<Reply> {
    const body = await text(await this.send(operation, path, parameters)).catch(this.translate);
    if (/^(\{|$)/.test(body)) return JSON.parse(body || "{}");
    throw new HowdahError(
      "wrongService",
      `${this.uri} does not speak WebHDFS. A NameNode's port for that is usually 9870.`,
    );
  }

  /** Follows the one redirect that WebHDFS has, to a DataNode. */
  async send(operation: string, path: string, parameters: Query): Promise<IncomingMessage> {
    const [method = "", name = ""] = operation.split(" ");
    const response = await this.answerTo(this.start(method, this.urlOf(name, path, parameters)).end());
    const { location } = response.headers;
    if (response.statusCode !== 307 || !location) return response;
    response.resume();
    return this.answerTo(this.start(method, location).end());
  }

  /** The caller writes the file's bytes to `upload`, and ends it. */
  async startUpload(
    path: string,
    parameters: Query,
  ): Promise<{ upload: ClientRequest; answer: Promise<IncomingMessage> }> {
    const { headers } = (await this.answerTo(this.start("PUT", this.urlOf("CREATE", path, parameters)).end())).resume();
    if (!headers.location) throw new HowdahError("ioFailure", `${this.uri} has named no DataNode for ${path}`);
    const upload = this.start("PUT", headers.location).setHeader("content-type", "application/octet-stream");
    return { upload, answer: this.answerTo(upload) };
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

  readonly translate = (cause: unknown): never => {
    const advice = "A NameNode's port for the web is usually 9870, and its DataNodes must be reachable too.";
    throw new HowdahError("unreachable", `Cannot reach ${this.uri}: ${messageOf(cause)}. ${advice}`, { cause });
  };
}
