/**
 * The attempts that have succeeded, a line of JSON each, for the master after this one. Each master has a file.
 * Nothing waits for it: a line that is lost only means that a task runs again.
 */
import { posix } from "node:path";
import type { HdfsClient, Writer } from "@howdah/hdfs-client";
import { type Logger, messageOf, Turns } from "@howdah/platform";
import type { Success } from "./tasks";

const prefix = "finished-";

export class Journal {
  private readonly unwritten: Success[] = [];
  private readonly turns = new Turns();
  private file: Writer | undefined;
  private isBroken = false;

  constructor(
    private readonly hdfs: HdfsClient,
    private readonly log: Logger,
    private readonly directory: string,
    private readonly masterNumber: number,
  ) {}

  /** Oldest first. */
  async readEarlier(): Promise<Success[]> {
    const lines: string[][] = [];
    const names = new Set((await this.hdfs.list(this.directory)).map(({ name }) => name));
    for (let number = 1; number < this.masterNumber; number++) {
      if (!names.has(prefix + number)) continue;
      try {
        lines.push(
          String(await this.hdfs.readFile(this.pathOf(number)))
            .split("\n")
            .slice(0, -1),
        );
      } catch (error) {
        this.log.warn(`Cannot read what master ${number} had finished: ${messageOf(error)}`);
      }
    }
    return lines.flat().map((line) => JSON.parse(line));
  }

  add(success: Success): void {
    if (this.isBroken || this.unwritten.push(success) > 1) return;
    void this.attempt(async () => {
      this.file ??= await this.hdfs.create(this.pathOf(this.masterNumber), { needsParent: true });
      await this.file.write(
        Buffer.from(
          this.unwritten
            .splice(0)
            .map((each) => `${JSON.stringify(each)}\n`)
            .join(""),
        ),
      );
      await this.file.flush({ needsSync: false });
    });
  }

  close(): Promise<void> {
    return this.attempt(async () => this.file?.close());
  }

  private attempt(work: () => Promise<void>): Promise<void> {
    return this.turns.take(undefined, work).catch((error: unknown) => {
      if (!this.isBroken) this.log.warn(`Cannot record finished tasks: ${messageOf(error)}`);
      this.isBroken = true;
    });
  }

  private pathOf(number: number): string {
    return posix.join(this.directory, prefix + number);
  }
}
