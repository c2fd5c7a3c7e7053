import { dirname, isAbsolute, join, normalize } from "node:path";
import type { HdfsClient } from "@howdah/hdfs-client";
import { allFinished, type Disk, HowdahError, withFile } from "@howdah/platform";
import type { LocalResource } from "@howdah/rpc/generated/yarn";

export type Unpack = (archive: string, directory: string) => Promise<void>;

/** Brings one application's files from HDFS, each once, and links them into its containers. */
export class Localizer {
  private readonly copies = new Map<string, Promise<string>>();
  private downloads = 0;

  /** @param place Gives the path for a new file. */
  constructor(
    private readonly disk: Disk,
    private readonly hdfs: HdfsClient,
    private readonly place: (name: string) => string,
    private readonly unpack: Unpack,
  ) {}

  link(resources: Record<string, LocalResource>, workDirectory: string): Promise<void> {
    return allFinished(
      Object.entries(resources).map(async ([name, resource]) => {
        if (isAbsolute(name) || normalize(name).split("/")[0] === "..") {
          throw new HowdahError("invalidArgument", `The resource ${name} would lie outside the container's directory`);
        }
        const link = join(workDirectory, name);
        await this.disk.makeDirectory(dirname(link));
        await this.disk.symlink(await this.localCopy(resource), link);
      }),
    );
  }

  close(): void {
    this.hdfs.close();
  }

  private localCopy(resource: LocalResource): Promise<string> {
    const key = `${resource.isArchive} ${resource.modifiedMs} ${resource.path}`;
    const copy = this.copies.get(key) ?? this.download(resource);
    this.copies.set(key, copy);
    return copy.catch((error: unknown) => {
      this.copies.delete(key);
      throw error;
    });
  }

  private async download({ path, length, modifiedMs, isArchive }: LocalResource): Promise<string> {
    const status = await this.hdfs.status(path);
    if (status?.length !== length || status.modifiedMs !== modifiedMs) {
      throw new HowdahError("notFound", `${path} was ${status ? "changed" : "removed"} after it was submitted`);
    }
    const target = this.place(join("filecache", String(++this.downloads), status.name));
    await this.disk.makeDirectory(dirname(target));
    await withFile(this.disk.open(target, "createExecutable"), async (file) => {
      let position = 0;
      for await (const bytes of await this.hdfs.open(path)) {
        await file.write(bytes, position);
        position += bytes.length;
      }
    });
    if (!isArchive) return target;
    await this.unpack(target, `${target}.unpacked`);
    await this.disk.remove(target);
    return `${target}.unpacked`;
  }
}
