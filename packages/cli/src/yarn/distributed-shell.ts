/** The client of distributed shell, with the options of Hadoop's. */
import { basename } from "node:path";
import { submit } from "@howdah/api/applications";
import { shellWord } from "@howdah/platform";
import type { ShellOrder } from "@howdah/tools";
import type { Tool } from "../admin/tool";
import { splitList } from "../generic-options";
import { bundledJobPath } from "../installation";
import { followerOn, openSession } from "../job/follower";
import { warn } from "../output";
import { findName, UsageError, usageExitCode } from "../usage";

const options = {
  shell_command: ["COMMAND", "What each container runs, in bash."],
  shell_script: ["FILE", "Or a local script, which is shipped."],
  shell_args: ["ARGUMENTS", "Are put after either."],
  shell_env: ["NAME=VALUE", "A variable; may be repeated. YARN_SHELL_ID counts from 1."],
  localize_files: ["FILE,...", "Files to ship."],
  num_containers: ["N", "How many containers (default: 1)."],
  container_memory: ["MB", "The size of each (default: 512)."],
  container_vcores: ["N", "Its cores (default: 1)."],
  master_memory: ["MB", "The size of the master (default: 512)."],
  master_vcores: ["N", "Its cores (default: 1)."],
  nodes: ["NAME,...", "Run on these workers or racks, and nowhere else."],
  queue: ["NAME", "The application's queue."],
  priority: ["N", "Its priority."],
  appname: ["NAME", "Its name."],
  timeout: ["MS", "Kill it after this time."],
  jar: ["FILE", "Is not needed."],
} as const;

type Option = keyof typeof options;

const maxContainers = 100_000;

export const distributedShell: Tool = {
  forms: Object.entries(options).map(([name, [operand, about]]) => [`-${name} ${operand}`, about]),
  failureExitCode: usageExitCode,
  async run(args, assignments) {
    const given = parse(args);
    const text = (name: Option): string | undefined => given.get(name)?.at(-1);
    const number = (name: Option, min = 1, max = 2 ** 31 - 1): number | undefined => {
      const value = Number(text(name));
      if (text(name) === undefined || (Number.isInteger(value) && value >= min && value <= max))
        return given.has(name) ? value : undefined;
      throw new UsageError(`-${name} must be a whole number from ${min} to ${max}`);
    };
    const script = text("shell_script");
    if (!script === !text("shell_command")) throw new UsageError("Give either -shell_command or -shell_script");
    if (given.has("jar")) warn("-jar only suits a JVM and has no effect.");
    const places = splitList(text("nodes") ?? "").map((node) => node.replace(/:\d+$/, ""));
    const order: ShellOrder = {
      command: [
        script ? `bash ${shellWord(`./${basename(script)}`)}` : text("shell_command"),
        ...(given.get("shell_args") ?? []),
      ].join(" "),
      environment: Object.fromEntries(
        (given.get("shell_env") ?? []).map(
          (pair) =>
            /^\s*([^=]*?)\s*(?:=(.*))?$/s
              .exec(pair)
              ?.slice(1)
              .map((part) => part ?? "") ?? [],
        ),
      ),
      containers: number("num_containers", 1, maxContainers) ?? 1,
      request: {
        memoryMb: number("container_memory"),
        vcores: number("container_vcores"),
        nodes: places,
        isStrict: places.length > 0,
      },
    };
    const timeoutMs = number("timeout");
    await openSession(
      { assignments, confFiles: [], files: [], archives: [], warnings: [] },
      followerOn(process.stderr),
    );
    const application = await submit(
      { file: bundledJobPath("distributed-shell") },
      {
        name: text("appname") ?? "DistributedShell",
        args: [JSON.stringify(order)],
        queue: text("queue"),
        priority: number("priority", -100, 100),
        memoryMb: number("master_memory"),
        vcores: number("master_vcores"),
        files: [...(script ? [script] : []), ...splitList(text("localize_files") ?? "")],
      },
    );
    console.error(`Submitted application ${application.id}`);
    const kill = (): void => void Promise.allSettled([application.kill()]);
    process.once("SIGINT", kill);
    if (timeoutMs) setTimeout(kill, timeoutMs);
    let told = "";
    const { hasSucceeded, diagnostics } = await application.wait(({ message, waitingFor }) => {
      const news = [message, waitingFor && `Waiting for ${waitingFor}`].filter(Boolean).join(". ");
      if (news && news !== told) console.error(news);
      told = news;
    });
    console.error(
      hasSucceeded
        ? "Application completed successfully"
        : `${diagnostics}\nApplication failed to complete successfully`,
    );
    console.error(`For its output: yarn logs -applicationId ${application.id}`);
    return hasSucceeded ? 0 : 2;
  },
};

/** A value may start with a dash, as the arguments of a command do. */
function parse(args: string[]): Map<Option, string[]> {
  const given = new Map<Option, string[]>();
  const words = args.values();
  for (const word of words) {
    const name = findName(Object.keys(options) as Option[], word.replace(/^--?/, ""));
    if (!name || !word.startsWith("-")) throw new UsageError(`Illegal option ${word}`);
    const { value } = words.next();
    if (value === undefined) throw new UsageError(`${word} needs a value`);
    given.set(name, [...(given.get(name) ?? []), value]);
  }
  return given;
}
