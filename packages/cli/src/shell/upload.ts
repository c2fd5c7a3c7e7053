import type { Stats } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type Files, LocalDisk, localPathOf } from "@howdah/file-systems";
import { UsageError } from "../usage";
import { type Flags, type ShellCommand, sourcesAndDestination } from "./command";
import { targetsIn } from "./destination";
import { chunksOf, standardInput } from "./local-source";
import { preserve } from "./preserve";
import { joinShown, noSuchPath, pathError, type Shell } from "./shell";
import { localSide, localStatus, sideOf } from "./sides";
import { runTransfers, save, type Transfer, threadFlags, threadsOf } from "./transfers";

const ownFlags = ["f", "p", "l", "d"];

export const put: ShellCommand = {
  operands: "<localsrc> ... <dst>",
  about:
    "Copy local files, or standard input (-), to HDFS. -f replaces, -p keeps mode, times, owner and group, -l keeps one replica, -d writes in place, -t copies so many at once.",
  flags: [...ownFlags, ...threadFlags],
  count: { min: 1 },
  async run(shell, operands, flags) {
    const [[sources, destination], threads] = [sourcesAndDestination(operands), threadsOf(flags)];
    const targetOf = await targetsIn(sideOf(shell, destination), destination, sources.length);
    const upload = new Upload(shell, flags);
    for (const source of sources.map(localPathOf)) {
      await shell.attempt(async () => {
        if (source !== standardInput) return upload.plan(source, targetOf(basename(resolve(source))), []);
        if (targetOf("") !== destination || destination.endsWith("/")) throw pathError(destination, "Is a directory");
        upload.add(source, destination);
      });
    }
    await runTransfers(shell, upload.transfers, threads);
  },
};

export const moveFromLocal: ShellCommand = {
  operands: "<localsrc> ... <dst>",
  about: "As -put. If all has arrived, the local files are deleted.",
  flags: ownFlags,
  count: { min: 2 },
  async run(shell, operands, flags) {
    if (shell.all.of(operands.at(-1) ?? "") instanceof LocalDisk) throw new UsageError("The destination is local too");
    await put.run(shell, operands, flags);
    for (const source of shell.exitCode === 0 ? operands.slice(0, -1).map(localPathOf) : [])
      if (source !== standardInput) await shell.attempt(() => rm(source, { recursive: true }));
  },
};

class Upload {
  readonly transfers: Transfer[] = [];

  constructor(
    private readonly shell: Shell,
    private readonly flags: Flags,
  ) {}

  /** Makes the directories. */
  async plan(source: string, target: string, ancestors: Stats[]): Promise<void> {
    const { shell } = this;
    const status = await localStatus(source);
    if (!status) throw pathError(source, `${noSuchPath} (looked ${localSide.where})`);
    const there =
      shell.all.of(target).uri === "file://" ? await localStatus(shell.all.of(target).resolve(target)) : undefined;
    const isSame = ({ dev, ino }: Stats): boolean => dev === status.dev && ino === status.ino;
    if (there && isSame(there)) throw pathError(source, `Is the same as \`${target}'`);
    if (!status.isDirectory()) return this.add(source, target, status);
    if (ancestors.some(isSame)) throw pathError(source, "Is a link to its own parent");
    const names = (await readdir(source)).sort();
    await shell.all.of(target).makeDirectories(target);
    for (const name of names)
      await shell.attempt(() => this.plan(join(source, name), joinShown(target, name), [...ancestors, status]));
    this.add(source, target, status);
  }

  /** Standard input has no status. */
  add(source: string, target: string, status?: Stats): void {
    const { shell, flags } = this;
    const finish = async (files: Files, path: string): Promise<void> =>
      status && flags.has("p") ? preserve(files, path, source, status) : undefined;
    const content = async (): Promise<AsyncIterable<Buffer>> =>
      status ? chunksOf(source, status, shell.config) : process.stdin;
    const replication = flags.has("l") ? 1 : undefined;
    this.transfers.push(
      status?.isDirectory()
        ? { target, run: () => finish(shell.all.of(target), target) }
        : { target, bytes: status?.size ?? 0, run: () => save(shell, target, flags, { content, finish, replication }) },
    );
  }
}
