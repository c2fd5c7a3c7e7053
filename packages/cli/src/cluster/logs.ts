import { createReadStream, existsSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { LocalCluster } from "./local-cluster";

const followIntervalMs = 200;

interface Log {
  name: string;
  path: string;
  position: number;
  lastTime: string;
}

/** The lines of several daemons are merged by time. */
export async function printLogs(
  directory: string | undefined,
  name: string | undefined,
  { follow }: { follow?: boolean },
): Promise<void> {
  const cluster = await LocalCluster.open(directory);
  const daemons = name === undefined ? cluster.daemons : [cluster.daemon(name)];
  const logs = daemons.map((daemon) => ({
    name: daemon.name,
    path: cluster.logPath(daemon),
    position: 0,
    lastTime: "",
  }));
  for (;;) {
    const lines = (await Promise.all(logs.map(newLines)))
      .flat()
      .sort((a, b) => (a.time < b.time ? -1 : Number(a.time > b.time)));
    process.stdout.write(lines.map(({ text }) => text).join(""));
    if (!follow) return;
    await sleep(followIntervalMs);
  }
}

async function newLines(log: Log): Promise<{ time: string; text: string }[]> {
  if (!existsSync(log.path)) return [];
  // It has been rotated.
  if (statSync(log.path).size < log.position) log.position = 0;
  const bytes = await buffer(createReadStream(log.path, { start: log.position }));
  const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
  log.position += whole.length;
  return whole
    .toString()
    .split("\n")
    .slice(0, -1)
    .map((line) => {
      const { level = "error", time = log.lastTime, msg = line } = fieldsOf(line);
      log.lastTime = time;
      return { time, text: `${time} ${level.toUpperCase().padEnd(5)} ${log.name}: ${msg}\n` };
    });
}

/** A line that is not JSON has none: the last words of a process that could not start, or one that a full disk has cut. */
function fieldsOf(line: string): { level?: string; time?: string; msg?: string } {
  try {
    return line.startsWith('{"level"') ? JSON.parse(line) : {};
  } catch {
    return {};
  }
}
