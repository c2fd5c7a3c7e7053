/** One run of a mapper, a combiner or a reducer: lines go in, lines come out, and stderr carries counters and status. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text as readAll } from "node:stream/consumers";
import { HowdahError } from "@howdah/platform";
import { killTree } from "@howdah/platform/node";
import { LineReader } from "../input/line-reader";
import { Bytes, type Task } from "../job";
import { append, emptied, reserve } from "../job/writing";
import type { Engine } from "../program";
import { failureHint, findProgram, shortName, splitCommand } from "./command";

export interface PipeOptions {
  role: "mapper" | "combiner" | "reducer";
  command: string;
  environment: Record<string, string | undefined>;
  task: Task<unknown>;
  engine: Engine;
  maxLineBytes: number;
  failsOnExitCode: boolean;
  onLine(line: Bytes): void;
}

// Node connects a child by sockets, on which a script cannot open /dev/stdin or /dev/stderr, so each gets a cat and a
// real pipe. One that was killed would look like the end of the data, so the two that carry data say how they ended.
// The job's own PATH comes as the first argument, since bash and cat may not be on it.
const throughPipes = `
exec 4<&0
exec 2> >(exec cat >&2 3>&- 4<&-)
exec 1> >(exec 4<&-; cat 3>&-; echo $? >&3)
exec 0< <(cat <&4 3>&- 2>/dev/null; echo $? >&3) 3>&- 4<&-
PATH=$1
shift
exec "$@"
`;
// 141 is for a command that has stopped reading.
const cleanRelays = /^((0|141)\n){2}$/;

const writeBytes = 128 * 1024;
const lingerMs = 2000;
const stderrTailLength = 2000;
const lf = 0x0a;

export class Pipe {
  private readonly child: ChildProcessWithoutNullStreams;
  /** Settles when the command has exited, and all that it wrote has been handled. */
  private readonly ended: Promise<void>;
  private pending = new Bytes();
  private inFlight = new Bytes();
  private writing: Promise<unknown> = Promise.resolve();
  private stderrTail = "";

  constructor(private readonly options: PipeOptions) {
    const { command, environment, engine, onLine } = options;
    const { directory } = engine.workspace;
    const [name = "", ...args] = splitCommand(command);
    const program = findProgram(name, directory, environment.PATH ?? "");
    this.child = spawn("bash", ["--norc", "-c", throughPipes, "howdah", environment.PATH ?? "", program, ...args], {
      cwd: directory,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
      env: { ...environment, PATH: process.env.PATH },
    });
    // A command is free to stop reading. Its exit code tells whether that was a failure.
    this.child.stdin.on("error", () => this.child.stdin.destroy());
    engine.signal.addEventListener("abort", () => this.kill());
    const outputs = [
      this.readLines(this.child.stdout, "output", onLine),
      this.readLines(this.child.stderr, "stderr", (line) => this.hear(line)),
    ];
    this.ended = Promise.all([readAll(this.child.stdio[3] as Readable), once(this.child, "exit"), ...outputs]).then(
      ([relays]) => this.checkExit(relays),
    );
    this.ended.catch(() => this.kill());
    this.child.once("exit", () => {
      const explain = (): void =>
        options.task.status(`The ${options.role} has exited, but something that it started holds its output open`);
      const timer = setTimeout(explain, lingerMs);
      void Promise.allSettled([this.ended]).then(() => clearTimeout(timer));
    });
  }

  /** Returns a promise when it is time to wait. */
  write(key: Bytes | undefined, separator: Bytes, value: Bytes): Promise<void> | undefined {
    const { pending } = this;
    if (key) append(append(pending, key), separator);
    reserve(append(pending, value), 1);
    pending.buffer[pending.end++] = lf;
    return pending.end >= writeBytes ? this.flush() : undefined;
  }

  async finish(): Promise<void> {
    await this.flush();
    this.child.stdin.end();
    await this.ended;
  }

  private async flush(): Promise<void> {
    const { stdin } = this.child;
    await this.writing;
    [this.pending, this.inFlight] = [emptied(this.inFlight), this.pending];
    this.options.engine.alive();
    if (stdin.destroyed) await this.ended;
    else this.writing = new Promise((resolve) => stdin.write(this.inFlight.asBuffer(), resolve));
  }

  private async readLines(stream: Readable, name: string, onLine: (line: Bytes) => void): Promise<void> {
    const { role, engine, maxLineBytes } = this.options;
    const chunks = stream[Symbol.asyncIterator]();
    const whole = { path: `the ${role}'s ${name}`, start: 0, length: Number.POSITIVE_INFINITY };
    const lines = new LineReader({ read: async () => (await chunks.next()).value }, whole, maxLineBytes, false);
    while (await lines.fill()) {
      for (let line = lines.next(); line; line = lines.next()) onLine(line);
      engine.alive();
      await engine.drain();
    }
  }

  private hear(line: Bytes): void {
    const { task } = this.options;
    const text = line.toString();
    const [, group, name = "", amount] = /^reporter:counter:\s*([^,]*),([^,]*),([+-]?\d+)\s*$/.exec(text) ?? [];
    if (group !== undefined && Number.isSafeInteger(Number(amount))) task.counter(group, name).add(Number(amount));
    else if (text.startsWith("reporter:status:")) task.status(text.slice("reporter:status:".length).trim());
    else {
      const remark = text.startsWith("reporter:")
        ? " (not understood: reporter:counter:GROUP,NAME,WHOLE_NUMBER is)"
        : "";
      process.stderr.write(Buffer.concat([line.asBuffer(), Buffer.from(`${remark}\n`)]));
      this.stderrTail = `${this.stderrTail}${text}\n`.slice(-stderrTailLength);
    }
  }

  private checkExit(relayCodes: string): void {
    const { role, command, engine, failsOnExitCode } = this.options;
    const { exitCode, signalCode } = this.child;
    // What a killed command wrote is never all of it, whatever the job thinks of exit codes.
    const isFine = exitCode === 0 || (exitCode !== null && !failsOnExitCode);
    if (isFine && cleanRelays.test(relayCodes)) return;
    const fate = isFine
      ? "had its input or its output cut off"
      : signalCode
        ? `was killed by ${signalCode}`
        : `exited with code ${exitCode}`;
    const said = this.stderrTail.trim() ? ` Its stderr ends:\n${this.stderrTail.trimEnd()}` : "";
    const hint = failureHint(command, engine.workspace.directory);
    throw new HowdahError("jobFailed", `The ${role} (${shortName(command)}) ${fate}.${said}${hint}`);
  }

  private kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid && exitCode === null && signalCode === null) killTree(pid);
    for (const stream of this.child.stdio) stream?.destroy();
  }
}
