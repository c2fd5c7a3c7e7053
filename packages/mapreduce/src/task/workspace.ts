import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runPath } from "../sorting/run-layout";
import { SortBuffer } from "../sorting/sort-buffer";

/** A container's memory and disk. One block of memory serves each of its tasks in turn, maps and reduces alike. */
export class Workspace {
  private block: Buffer | undefined;
  private sorter: SortBuffer | undefined;
  private readonly shipped: Set<string> | undefined;
  private files = 0;

  /**
   * @param directory Where the job's files are, and its commands run.
   * @param applicationDirectories These outlive the container.
   * @param isOwn The directory was made for the job, and is not the user's.
   */
  constructor(
    readonly directory: string,
    private readonly scratchDirectory: string,
    readonly applicationDirectories: string[],
    { isOwn }: { isOwn: boolean },
  ) {
    this.shipped = isOwn ? new Set(readdirSync(directory)) : undefined;
  }

  memory(bytes: number): Buffer {
    if (this.block?.length !== bytes) [this.block, this.sorter] = [Buffer.allocUnsafeSlow(bytes), undefined];
    return this.block;
  }

  sortBuffer(bytes: number): SortBuffer {
    const memory = this.memory(bytes);
    this.sorter ??= new SortBuffer(memory);
    return this.sorter;
  }

  newRunPath(attemptId: string): string {
    return runPath(this.applicationDirectories, `${attemptId}.${++this.files}`);
  }

  /** For a file that goes when the task ends. */
  newScratchPath(): string {
    mkdirSync(this.scratchDirectory, { recursive: true });
    return join(this.scratchDirectory, String(++this.files));
  }

  /** Removes what a task has left, so that the next finds the directory as if it were new. */
  reset(): void {
    const { shipped, directory } = this;
    const added = shipped ? readdirSync(directory).filter((name) => !shipped.has(name)) : [];
    for (const path of [this.scratchDirectory, ...added.map((name) => join(directory, name))]) {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
