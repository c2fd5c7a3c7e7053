import { basename, dirname, isAbsolute, join, normalize } from "node:path";
import type { HdfsClient } from "@howdah/hdfs-client";
import { allFinished, type Disk, HowdahError, withFile } from "@howdah/platform";
import type { LocalResource } from "@howdah/rpc/generated/yarn";

export type Unpack = (archive: string, directory: string) => Promise<void>;

const parallelDownloads = 8;

/**
 * Brings one application's files from HDFS, each once, and links them into its containers. The copies lie as their
 * links do, since Python and Node follow a script's link, and look for its modules beside what they find.
 */
export class Localizer {
  private readonly copies = new Map<string, Promise<string>>();
  /** The first file of each name goes into the first tree, another of that name into the second, and so on. */
  private readonly trees: string[] = [];
  private readonly downloadsByName = new Map<string, number>();
  private archives = 0;

  /** @param place Gives the path for a new file. */
  constructor(
    private readonly disk: Disk,
    private readonly hdfs: HdfsClient,
    private readonly place: (name: string) => string,
    private readonly unpack: Unpack,
  ) {}

  link(resources: Record<string, LocalResource>, workDirectory: string): Promise<void> {
    const queue = Object.entries(resources).values();
    const linker = async (): Promise<void> => {
      for (const [name, resource] of queue) {
        if (isAbsolute(name) || normalize(name).split("/")[0] === "..") {
          throw new HowdahError("invalidArgument", `The resource ${name} would lie outside the container's directory`);
        }
        const link = join(workDirectory, name);
        await this.disk.makeDirectory(dirname(link));
        await this.disk.symlink(await this.localCopy(name, resource), link);
      }
    };
    return allFinished(Array.from({ length: parallelDownloads }, linker));
  }

  close(): void {
    this.hdfs.close();
  }

  private localCopy(name: string, resource: LocalResource): Promise<string> {
    const key = JSON.stringify([name, resource]);
    const copy = this.copies.get(key) ?? this.fetch(name, resource);
    this.copies.set(key, copy);
    return copy.catch((error: unknown) => {
      this.copies.delete(key);
      throw error;
    });
  }

  private async fetch(name: string, resource: LocalResource): Promise<string> {
    const tree = this.downloadsByName.get(name) ?? 0;
    this.downloadsByName.set(name, tree + 1);
    this.trees[tree] ??= this.place(join("filecache", String(tree)));
    const target = join(this.trees[tree], name);
    const download = resource.isArchive
      ? this.place(join("archives", String(++this.archives), basename(resource.path)))
      : target;
    try {
      await this.download(resource, download);
      if (resource.isArchive) await this.unpack(download, target).finally(() => this.disk.remove(download));
      return target;
    } catch (error) {
      // The next try takes its place, beside the others.
      await this.disk.remove(target);
      if (this.downloadsByName.get(name) === tree + 1) this.downloadsByName.set(name, tree);
      throw error;
    }
  }

  private async download({ path, length, modifiedMs }: LocalResource, target: string): Promise<void> {
    const status = await this.hdfs.status(path);
    if (status?.length !== length || status.modifiedMs !== modifiedMs) {
      throw new HowdahError("notFound", `${path} was ${status ? "changed" : "removed"} after it was submitted`);
    }
    await this.disk.makeDirectory(dirname(target));
    await withFile(this.disk.open(target, "createExecutable"), async (file) => {
      let position = 0;
      for await (const bytes of await this.hdfs.open(path)) {
        await file.write(bytes, position);
        position += bytes.length;
      }
    });
  }
}
