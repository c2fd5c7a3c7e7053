/** Each map writes or reads one file, and times it. The counters add the times up. */
import { appendFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { defineJob, type FileSystem, inputs, outputs, runJob, type Task, types } from "howdah";
import { parseArguments, refuse, wholeNumber } from "../arguments";
import { batchSettings } from "../copying/batches";
import { openWithJobLayout } from "../copying/files";

const mebibyte = 2 ** 20;
const group = "TestDFSIO";
// Counters hold whole numbers.
const scale = 1000;

type Setting = Task["setting"];

const baseOf = (setting: Setting): string => setting("test.build.data") ?? "/benchmarks/TestDFSIO";

async function transfer(fs: FileSystem, path: string, size: number, task: Task): Promise<number> {
  let done = 0;
  const count = (bytes: Buffer): Buffer => {
    done += bytes.length;
    task.status(`${path}: ${done} of ${size} bytes`);
    return bytes;
  };
  function* content(): Generator<Buffer> {
    const pattern = Buffer.alloc(mebibyte, "0123456789");
    while (done < size) yield count(pattern.subarray(0, size - done));
  }
  if (task.setting("dfsio.test") === "write") await pipeline(content, fs.createWriteStream(path, { overwrite: true }));
  else for await (const bytes of fs.readChunks(path, { end: size - 1 })) count(bytes);
  return done;
}

export const measure = defineJob({
  name: "TestDFSIO",
  settings: batchSettings,
  input: inputs.numbers(),
  output: outputs.none(),
  key: types.text,
  value: types.text,
  async map(index, _, task) {
    const [fs, startedMs] = [await openWithJobLayout(task.setting), performance.now()];
    const path = `${baseOf(task.setting)}/io_data/test_io_${index}`;
    const bytes = await transfer(fs, path, Number(task.setting("dfsio.size")), task).finally(() => fs.close());
    const seconds = (performance.now() - startedMs) / 1000;
    const rate = bytes / mebibyte / seconds;
    for (const [name, amount] of Object.entries({ seconds, rate, squaredRate: rate ** 2 }))
      task.counter(group, name).add(Math.round(scale * amount));
    task.counter(group, "bytes").add(bytes);
  },
});

/** A bare number is in megabytes. */
function parseSize(text: string): number {
  const [, digits, unit] =
    /^([1-9]\d*)(b|[kmgt]b?)?$/.exec(text.toLowerCase()) ?? refuse(`"${text}" is not a size, such as 10MB.`);
  return Number(digits) * 1024 ** "bkmgt".indexOf(unit?.[0] ?? "m");
}

export default async function testDfsIo(args: string[], setting: Setting): Promise<void> {
  const arities = { "-write": 0, "-read": 0, "-clean": 0, "-nrFiles": 1, "-size": 1, "-fileSize": 1, "-resFile": 1 };
  const { options } = parseArguments(args, arities);
  const [test, other] = (["write", "read", "clean"] as const).filter((name) => options[`-${name}`]);
  if (!test || other) refuse("Give one of -write, -read and -clean.");
  if (test === "clean") {
    const fs = await openWithJobLayout(setting);
    await fs.remove(baseOf(setting), { recursive: true }).finally(() => fs.close());
    return;
  }
  const files = wholeNumber("-nrFiles", options["-nrFiles"]?.[0] ?? "1", 1);
  const size = parseSize((options["-size"] ?? options["-fileSize"])?.[0] ?? "1");
  const startedMs = performance.now();
  const { counters } = await runJob(measure, {
    input: files,
    settings: { "mapreduce.job.maps": files, "dfsio.test": test, "dfsio.size": size },
  });

  const { bytes = 0, seconds = 0, rate = 0, squaredRate = 0 } = counters[group] ?? {};
  const mean = rate / scale / files;
  const figures = {
    "Number of files": files,
    "Total MBytes processed": bytes / mebibyte,
    "Throughput mb/sec": bytes / mebibyte / (seconds / scale),
    "Average IO rate mb/sec": mean,
    "IO rate std deviation": files === 1 ? 0 : Math.sqrt(Math.abs(squaredRate / scale / files - mean ** 2)),
    "Test exec time sec": (performance.now() - startedMs) / 1000,
  };
  const lines = Object.entries(figures).map(([name, figure]) => `${name.padStart(23)}: ${Number(figure.toFixed(2))}\n`);
  const report = `----- TestDFSIO ----- : ${test}\n${"Date & time".padStart(23)}: ${new Date().toLocaleString("sv")}\n${lines.join("")}\n`;
  process.stdout.write(report);
  await appendFile(options["-resFile"]?.[0] ?? "TestDFSIO_results.log", report);
}
