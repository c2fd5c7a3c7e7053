/** Work through each system's client library, in a process that stays up, so that it can be measured warm. */
import { strictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { crc32 } from "node:zlib";
import { StockClient } from "../../test/reference/client";
import { findDistribution } from "../../test/reference/distribution";
import { tuning } from "../../test/reference/settings";
import { repository, until } from "../../test/support/commands";
import type { System } from "../../test/support/system";
import { seconds } from "../samples";
import { rounds, type Side, type Workload } from "./workload";

/** Has the client do something, and gives the number that it answers with. See clients/ for the operations. */
type Ask = (operation: string, path: string, count?: number) => Promise<number>;

interface Plan {
  count: number;
  warmUpRounds: number;
  prepare?(ask: Ask, count: number): Promise<unknown>;
  /** Answers with how many it did. */
  work(ask: Ask, count: number): Promise<number>;
  verify?(ask: Ask, count: number): Promise<void>;
}

const mebibyte = Buffer.from(Array.from({ length: 2 ** 20 }, (_, index) => index % 251));

async function verifyFile(ask: Ask, mebibytes: number): Promise<void> {
  const expected = Array.from({ length: mebibytes }).reduce<number>((crc) => crc32(mebibyte, crc), 0);
  strictEqual(await ask("crc", "/library/file"), expected);
  // A file can be closed before the last DataNode has reported its replica.
  await until("every block has three replicas", async () => (await ask("replicas", "/library/file")) === 3, 10_000);
}

const reading = (operation: string): Plan & { unit: string } => ({
  unit: "MiB/s",
  count: 2048,
  warmUpRounds: 2,
  prepare: (ask, count) => ask("write", "/library/file", count).then(() => verifyFile(ask, count)),
  work: (ask) => ask(operation, "/library/file"),
});

const plans: Record<string, Plan & Pick<Workload, "unit" | "target">> = {
  write: {
    unit: "MiB/s",
    target: 1.2,
    count: 2048,
    warmUpRounds: 1,
    work: (ask, count) => ask("write", "/library/file", count),
    async verify(ask, count) {
      await verifyFile(ask, count);
      await ask("remove", "/library");
    },
  },
  read: { ...reading("read"), target: 1.2 },
  "read-stream": reading("stream"),
  create: {
    unit: "files/s",
    target: 3,
    count: 32_000,
    warmUpRounds: 3,
    work: (ask, count) => ask("create", "/library", count),
    async verify(ask, count) {
      strictEqual(await ask("list", "/library"), count);
      await ask("remove", "/library");
    },
  },
  stat: {
    unit: "calls/s",
    target: 3,
    count: 320_000,
    warmUpRounds: 2,
    prepare: (ask) => ask("create", "/library", 10_000),
    work: (ask, count) => ask("stat", "/library", count),
  },
};

export const libraryWorkloads: Workload[] = [false, true].flatMap((isJavaOnBoth) =>
  Object.entries(plans)
    .filter(([name]) => !isJavaOnBoth || ["write", "read", "stat"].includes(name))
    .map(([name, { unit, target, ...plan }]) => ({
      name: isJavaOnBoth ? `java-${name}` : name,
      unit,
      target: isJavaOnBoth ? 1 : target,
      measure: (side) => withClient(side, isJavaOnBoth, (ask) => follow(side, plan, ask)),
    })),
);

async function follow(side: Side, plan: Plan, ask: Ask): Promise<number[]> {
  const { warmUpRounds, prepare, work, verify } = plan;
  const count = plan.count * side.scale;
  await prepare?.(ask, count);
  const rates: number[] = [];
  for (let round = -warmUpRounds; round < rounds; round++) {
    if (round >= 0) await side.rest();
    await side.leavingNothing(async () => {
      rates.push(count / (await seconds(async () => strictEqual(await work(ask, count), count))));
      await verify?.(ask, count);
    });
  }
  await ask("remove", "/library");
  return rates.slice(warmUpRounds);
}

async function javaClient({ scratch, env }: System): Promise<string[]> {
  const { java } = new StockClient(await findDistribution(), join(scratch, "java"), env.HADOOP_CONF_DIR ?? "");
  const ofClients = Object.entries(tuning).filter(([name]) => /^(io|ipc|dfs\.client)\b/.test(name));
  return [...java, join(repository, "bench/clients/Client.java"), ...ofClients.map((setting) => setting.join("="))];
}

async function withClient<T>(side: Side, isJavaOnBoth: boolean, use: (ask: Ask) => Promise<T>): Promise<T> {
  const system = await side.system();
  const [program = "", ...args] =
    isJavaOnBoth || system.name === "Hadoop"
      ? await javaClient(system)
      : [process.execPath, join(repository, "bench/clients/client.js")];
  const client = spawn(program, args, { env: { ...process.env, ...system.env }, stdio: ["pipe", "pipe", "inherit"] });
  const [answers, closed] = [createInterface(client.stdout)[Symbol.asyncIterator](), once(client, "close")];
  try {
    return await use(async (operation, path, count = 0) => {
      client.stdin.write(`${operation} ${path} ${count}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${system.name}'s client ended during ${operation}.`);
      return Number(value);
    });
  } finally {
    client.stdin.end();
    await closed;
  }
}
