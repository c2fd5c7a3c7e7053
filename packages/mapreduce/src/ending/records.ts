/** A job's record in HDFS: a line of JSON, with the fields of JobRecord in protos/mapreduce.proto. */
import type { HdfsClient } from "@howdah/hdfs-client";
import { formatManifest, parseManifest, unless } from "@howdah/platform";
import type { JobRecord } from "@howdah/rpc/generated/mapreduce";

const format = { name: "job record", version: 1 };

export function formatRecord(record: JobRecord): Buffer {
  return formatManifest(format, record);
}

/** Anybody can make a file in the history directory, so on a secure cluster a record counts only if its user has made it. */
export async function readGenuineRecord(hdfs: HdfsClient, path: string): Promise<JobRecord | undefined> {
  const status = await hdfs.status(path);
  const record = status && !status.isDirectory ? await readRecord(hdfs, path).catch(unless("accessDenied")) : undefined;
  return !hdfs.isSecure || record?.user === status?.owner ? record : undefined;
}

export async function readRecord(hdfs: HdfsClient, path: string): Promise<JobRecord | undefined> {
  const bytes = await hdfs.readFile(path).catch(unless("notFound"));
  return bytes && parseManifest<JobRecord>(bytes, path, format);
}
