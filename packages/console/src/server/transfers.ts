/** A file's bytes, on their way from and to a browser. */
import { posix } from "node:path";
import { Readable } from "node:stream";
import { draftName, type HdfsClient } from "@howdah/hdfs-client";
import { copiesOf, HowdahError } from "@howdah/platform";
import type { FastifyReply, FastifyRequest } from "fastify";

/** Always as an attachment, so that no stored page ever runs as a part of the console. */
export async function download(hdfs: HdfsClient, path: string, reply: FastifyReply): Promise<FastifyReply> {
  const reader = await hdfs.open(path);
  const name = encodeURIComponent(posix.basename(path)).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return reply
    .type("application/octet-stream")
    .headers({ "content-disposition": `attachment; filename*=UTF-8''${name}`, "content-length": reader.fileLength })
    .send(Readable.from(copiesOf(reader), { objectMode: false }));
}

/** The file gets its name once it is whole, so an upload that breaks off replaces nothing. */
export async function upload(
  hdfs: HdfsClient,
  given: string,
  overwrite: boolean,
  { raw }: FastifyRequest,
): Promise<void> {
  const path = hdfs.resolve(given);
  const draft = posix.join(posix.dirname(path), draftName(posix.basename(path)));
  try {
    if (!overwrite && (await hdfs.status(path))) throw new HowdahError("alreadyExists", `File exists: ${path}`);
    const writer = await hdfs.create(draft);
    try {
      for await (const bytes of raw.iterator({ destroyOnReturn: false })) await writer.write(bytes);
      await writer.close();
      await hdfs.rename(draft, path, { overwrite });
    } catch (error) {
      await Promise.allSettled([writer.discard()]);
      throw raw.readableAborted ? new HowdahError("unreachable", "The upload was cut short.") : error;
    }
  } finally {
    // A browser reads no answer before it has sent everything.
    raw.resume();
  }
}
