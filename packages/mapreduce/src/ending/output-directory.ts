/**
 * A job's output while it is made. Attempts write below OUT/_temporary/JOB_N, where N is the number of the master that
 * holds the job. A successor renames that directory, and nothing below it is ever made with its parents. So after one
 * rename, whatever an earlier master or its tasks still try to do there fails.
 */
import { posix } from "node:path";
import { writeAndClose } from "@howdah/hdfs-client";
import { allFinished, HowdahError, isError, shellWord, unless } from "@howdah/platform";
import { type FileStore, isLocal } from "../file-store";
import { type JobSpecification, jobIdOf } from "../specification";

const successMark = "_SUCCESS";

export class OutputDirectory {
  readonly pendingDirectory: string;
  isHeld = false;
  private readonly path: string;
  private readonly temporary: string;
  private readonly prefix: string;

  /** @param holder 0 for the client that submits the job. */
  constructor(
    private readonly files: FileStore,
    { applicationId, outputDirectory }: JobSpecification,
    private readonly holder: number,
  ) {
    this.path = outputDirectory;
    this.temporary = posix.join(outputDirectory, "_temporary");
    this.prefix = `${jobIdOf(applicationId)}_`;
    this.pendingDirectory = posix.join(this.temporary, this.prefix + holder);
  }

  async claim(): Promise<void> {
    await this.files.claimDirectory(this.path).catch((error: unknown) => {
      throw isError(error, "alreadyExists") ? outputExists(this.files, this.path) : error;
    });
    await this.files.claimDirectory(this.pendingDirectory);
    this.isHeld = true;
  }

  /** Afterwards it is held, unless nothing of this job is pending any more. */
  async takeOver(): Promise<void> {
    const { files, prefix, temporary } = this;
    while (!this.isHeld) {
      const entries = await files.list(temporary).catch(unless("notFound", "notADirectory"));
      const pending = entries?.find(({ name }) => name.startsWith(prefix));
      if (!pending) return;
      const holder = Number(pending.name.slice(prefix.length));
      if (holder > this.holder) throw new HowdahError("leaseLost", "A later ApplicationMaster has taken over the job.");
      const renaming = holder === this.holder ? Promise.resolve() : files.rename(pending.path, this.pendingDirectory);
      this.isHeld = (await renaming.then(() => true, unless("notFound"))) ?? false;
    }
  }

  /** Puts a small file at the target, whole, and only while this holder has the job. */
  async publish(target: string, content: Buffer, mode?: number): Promise<void> {
    const draft = posix.join(this.pendingDirectory, posix.basename(target));
    await writeAndClose(await this.files.create(draft, { needsParent: true, overwrite: true, mode }), content);
    await this.files.rename(draft, target, { overwrite: true });
  }

  /** It may be repeated, by this holder or a later one, after being cut short anywhere. */
  async commit(pendingFiles: string[]): Promise<void> {
    const { files } = this;
    const move = async (file: string): Promise<void> => {
      const target = posix.join(this.path, posix.basename(file));
      await files.rename(posix.join(this.pendingDirectory, file), target).catch(async (error: unknown) => {
        if (!isError(error, "notFound") || !(await files.status(target))) throw error;
      });
    };
    if (this.isHeld) {
      await allFinished(pendingFiles.map(move));
      await this.publish(posix.join(this.path, successMark), Buffer.alloc(0));
    } else if (!(await files.status(posix.join(this.path, successMark)))) {
      throw new HowdahError("notFound", `${this.path} was removed while the job was running.`);
    }
    await this.removePending();
  }

  /** Leaves nothing, so that the same command can be run again. What others have put there stays. */
  async discard(): Promise<void> {
    if ((await this.removePending()) || this.isHeld) await this.files.delete(this.path).catch(unless("notEmpty"));
  }

  private async removePending(): Promise<boolean | undefined> {
    await this.files.delete(this.pendingDirectory, { recursive: true });
    return this.files.delete(this.temporary).catch(unless("notEmpty"));
  }
}

export async function requireNewOutput(files: FileStore, path: string | undefined): Promise<void> {
  if (path !== undefined && (await files.status(path))) throw outputExists(files, files.resolve(path));
}

function outputExists(files: FileStore, path: string): HowdahError {
  const cure = `Choose another, or remove it: ${isLocal(files) ? "rm" : "hdfs dfs -rm"} -r ${shellWord(path)}`;
  return new HowdahError("alreadyExists", `Output directory ${files.uri}${path} already exists. ${cure}`);
}
