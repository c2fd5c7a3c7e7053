/** The second step of the operations that touch a file's bytes. */
import { Readable } from "node:stream";
import type { Writer } from "@howdah/hdfs-client";
import { copiesOf, HowdahError } from "@howdah/platform";
import { escapePath, refuseParameter } from "./address";
import { maxReplication } from "./changes";
import type { Exchange, Operations } from "./operation";

const fileMode = 0o644;

export const transfers: Operations = {
  async "PUT CREATE"(exchange) {
    const { hdfs, path, address, reply } = exchange;
    const flags = address.text("createflag") ?? "";
    if (/append/i.test(flags)) refuseParameter("createflag", "to append, use op=APPEND");
    const writer = await hdfs.create(path, {
      overwrite: address.flag("overwrite") || /overwrite/i.test(flags),
      needsParent: address.flag("createparent") === false,
      mode: address.mode ?? fileMode,
      replication: address.count("replication", maxReplication),
      blockSize: address.count("blocksize"),
    });
    await receive(exchange, writer);
    reply.code(201).header("location", hdfs.uri + escapePath(path));
    return undefined;
  },

  "POST APPEND": async (exchange) => void (await receive(exchange, await exchange.hdfs.append(exchange.path))),

  async "GET OPEN"({ hdfs, path, address, reply }) {
    const start = address.count("offset") ?? 0;
    const wanted = address.count("length") ?? Number.POSITIVE_INFINITY;
    const reader = await hdfs.open(path, { start, end: start + wanted });
    checkOffset(path, start, reader.fileLength);
    reply.header("content-disposition", "attachment");
    reply.type("application/octet-stream").header("content-length", Math.min(wanted, reader.fileLength - start));
    return Readable.from(copiesOf(reader), { objectMode: false });
  },

  async "GET GETFILECHECKSUM"({ hdfs, path }) {
    const { algorithm, bytes } = await hdfs.checksum(path);
    // Hadoop shows the whole buffer that an MD5 checksum lies in, and tools compare the text.
    const shown = algorithm.startsWith("MD5") ? Buffer.concat([bytes], 32) : bytes;
    return { FileChecksum: { algorithm, bytes: shown.toString("hex"), length: bytes.length } };
  },
};

export function checkOffset(path: string, offset: number, length: number): void {
  if (offset <= length) return;
  throw new HowdahError("ioFailure", `Offset=${offset} is out of the range of ${path}, which has ${length} bytes`);
}

/** Resolves once the file is closed, so the next request may append to it. */
async function receive({ request, reply }: Exchange, writer: Writer): Promise<void> {
  try {
    if (request.headers.expect) reply.raw.writeContinue();
    // Ending the request would also end the connection, on which a failure is yet to be told.
    for await (const bytes of request.raw.iterator({ destroyOnReturn: false })) await writer.write(bytes);
    await writer.close();
  } catch (error) {
    request.raw.resume();
    await Promise.allSettled([writer.discard()]);
    throw request.raw.readableAborted ? new HowdahError("unreachable", "The upload was cut short.") : error;
  }
}
