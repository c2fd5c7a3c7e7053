/**
 * Runs on a host that may have nothing but Node, and changes nothing there. It is bundled by itself, and passed on
 * Node's command line. Each line of its input is a question in JSON, and each answer a line that opens with a mark.
 */
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statfsSync,
  statSync,
} from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { homedir, userInfo } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

const connectLimitMs = 5000;

const read = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, "utf8").trim() : undefined);
const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? String(error);

/** All of this account's, wherever they are. */
function deployments(): { name: string; root: string }[] {
  const links = join(homedir(), ".howdah/deployments");
  return (existsSync(links) ? readdirSync(links) : [])
    .filter((name) => existsSync(join(links, name, "state.json")))
    .map((name) => ({ name, root: readlinkSync(join(links, name)) }));
}

/** The first directory on the way that other accounts cannot pass. */
function closedAbove(path: string): string | undefined {
  const [real, above] = [realpathSync(path), dirname(realpathSync(path))];
  return (above === real ? undefined : closedAbove(above)) ?? (statSync(real).mode & 0o001 ? undefined : real);
}

const answers = {
  facts(directory: string) {
    const root = resolve(homedir(), directory);
    const { username: user, uid } = userInfo();
    return {
      root,
      user,
      isRoot: uid === 0,
      nodePath: process.execPath,
      platform: `${process.platform}-${process.arch}`,
      hasSystemd: existsSync("/run/systemd/system"),
      hasSudo: uid !== 0 && spawnSync("sudo", ["-n", "true"]).status === 0,
      hasNpm:
        spawnSync("npm", ["--version"], { env: { PATH: `${dirname(process.execPath)}:${process.env.PATH}` } })
          .status === 0,
      maxOpenFiles: Number(String(spawnSync("sh", ["-c", "ulimit -Hn"]).stdout).replace("unlimited", "1e9")),
      swappiness: Number(read("/proc/sys/vm/swappiness") ?? 0),
      hasSwap: /^SwapTotal:\s+[1-9]/m.test(read("/proc/meminfo") ?? ""),
      overcommit: Number(read("/proc/sys/vm/overcommit_memory") ?? 0),
      entries: existsSync(root) ? readdirSync(root) : [],
      state: read(join(root, "state.json")),
      deployments: deployments(),
    };
  },

  time: (_: null) => Date.now(),

  directories: (paths: string[]) =>
    paths.map((path) => {
      let nearest = path;
      while (!existsSync(nearest)) nearest = dirname(nearest);
      const [status, { bsize, bavail }] = [statSync(nearest), statfsSync(nearest)];
      const facts = {
        path,
        nearest,
        device: status.dev,
        freeBytes: bsize * bavail,
        closed: closedAbove(nearest),
        isInUse: existsSync(join(path, "current/VERSION")),
      };
      try {
        accessSync(nearest, constants.W_OK);
        return { ...facts, isWritable: status.isDirectory() };
      } catch {
        return { ...facts, isWritable: false };
      }
    }),

  /** It listens until its input ends, so that other hosts can try the ports. */
  listen: (ports: number[]) =>
    Promise.all(
      ports.map(async (port) => {
        const server = createServer((socket) => socket.destroy()).listen(port, "0.0.0.0");
        return once(server, "listening").then(
          () => ({ port: (server.address() as AddressInfo).port, problem: "" }),
          (error: unknown) => ({ port, problem: codeOf(error) }),
        );
      }),
    ),

  /** Gives the problem with each, or else the address at which it has answered. */
  reach: (targets: { host: string; port: number }[]) =>
    Promise.all(
      targets.map(async (target) => {
        const socket = connect({ ...target, family: 4 });
        const outcome = await once(socket, "connect", { signal: AbortSignal.timeout(connectLimitMs) }).then(
          () => ({ problem: "", address: socket.remoteAddress ?? "" }),
          (error: unknown) => ({ problem: codeOf(error), address: "" }),
        );
        socket.destroy();
        return outcome;
      }),
    ),
};

export type ProbeAnswers = typeof answers;

createInterface(process.stdin)
  .on("line", async (line) => {
    const [question, argument]: [keyof ProbeAnswers, never] = JSON.parse(line);
    console.log(`howdah-probe ${JSON.stringify(await answers[question](argument))}`);
  })
  .on("close", () => process.exit(0));
