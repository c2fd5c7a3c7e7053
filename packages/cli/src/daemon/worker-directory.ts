/**
 * Which numbered directory of the shared volume a worker takes. Those used last come first: after a cluster has been
 * scaled down, the directories that were left behind lack all that was written since, whatever their numbers.
 */
import { mkdirSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, unless } from "@howdah/platform";
import { nodeDisk } from "@howdah/platform/node";
import { warn } from "../output";

interface WorkerDirectory {
  number: number;
  directory: string;
  release(): Promise<void>;
}

const stampName = "last-used";
// For a worker that is killed, and so cannot say when it has ended.
const stampIntervalMs = 5000;

export async function takeDirectory(root: string): Promise<WorkerDirectory> {
  for (const numbers = candidates(root); ; ) {
    const number = numbers.next().value;
    const directory = join(root, String(number));
    await nodeDisk.makeDirectory(directory);
    const lock = await nodeDisk.lock(directory).catch(unless("inUse"));
    if (!lock) continue;
    writeFileSync(join(directory, stampName), "");
    const stamping = setInterval(stamp, stampIntervalMs, directory).unref();
    const release = (): Promise<void> => {
      clearInterval(stamping);
      stamp(directory);
      return lock.release();
    };
    return { number, directory, release };
  }
}

function* candidates(root: string): Generator<number, never> {
  mkdirSync(root, { recursive: true });
  const usedMs = (number: number): number =>
    statSync(join(root, String(number), stampName), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const known = readdirSync(root).filter((name) => /^[1-9]\d*$/.test(name));
  yield* known.map(Number).sort((a, b) => usedMs(b) - usedMs(a) || a - b);
  for (let number = 1; ; number++) if (!known.includes(String(number))) yield number;
}

function stamp(directory: string): void {
  try {
    utimesSync(join(directory, stampName), new Date(), new Date());
  } catch (error) {
    warn(`Cannot note that ${directory} is in use: ${messageOf(error)}`);
  }
}
