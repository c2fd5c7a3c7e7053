import { type FileStatus, type FileSystem, openFileSystem, type Task } from "howdah";

export function below(directory: string, relative: string): string {
  return relative ? `${directory.replace(/\/$/, "")}/${relative}` : directory;
}

/** Each directory comes before what it holds. */
export async function* walk(
  fs: FileSystem,
  status: FileStatus,
  relative: string,
): AsyncGenerator<{ status: FileStatus; relative: string }> {
  yield { status, relative };
  for (const child of status.isDirectory ? await fs.list(status.path) : [])
    yield* walk(fs, child, relative ? `${relative}/${child.name}` : child.name);
}

/** It tells of its progress, so that a large file is not taken for a hang. */
export async function* reporting(task: Task, path: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let done = 0;
  for await (const bytes of chunks) {
    done += bytes.length;
    task.status(`${path}: ${done} bytes`);
    yield bytes;
  }
}

/** A client that writes with the job's replication and block size, in place of its node's. */
export function openWithJobLayout(setting: Task["setting"]): Promise<FileSystem> {
  const names = ["dfs.replication", "dfs.blocksize"];
  return openFileSystem({ settings: Object.fromEntries(names.map((name) => [name, setting(name) ?? ""])) });
}
