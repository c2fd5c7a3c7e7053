import { setTimeout as pause } from "node:timers/promises";
import { defineJob, inputs, outputs, runJob, type Task, types } from "howdah";
import { parseArguments, wholeNumber } from "../arguments";

const stepMs = 500;

async function sleepThrough(task: Task, setting: string): Promise<void> {
  for (let leftMs = Number(task.setting(setting)); leftMs > 0; leftMs -= stepMs) {
    task.status(`Sleeping, with ${leftMs} ms left`);
    await pause(Math.min(stepMs, leftMs));
  }
}

export const sleeper = defineJob({
  name: "Sleep job",
  // No attempt of these is faster than another.
  settings: { "mapreduce.map.speculative": false, "mapreduce.reduce.speculative": false },
  input: inputs.numbers(),
  output: outputs.none(),
  key: types.integer,
  value: types.integer,
  map: (_number, _emit, task) => sleepThrough(task, "sleep.map.ms"),
  reducer: (_, task) => ({ reduce() {}, finish: () => sleepThrough(task, "sleep.reduce.ms") }),
});

export default async function sleep(args: string[]): Promise<void> {
  const { options } = parseArguments(args, { "-m": 1, "-r": 1, "-mt": 1, "-rt": 1 });
  const number = (name: keyof typeof options, usual: string, min = 0): number =>
    wholeNumber(name, options[name]?.[0] ?? usual, min);
  const maps = number("-m", "1", 1);
  const times = { "sleep.map.ms": number("-mt", "100"), "sleep.reduce.ms": number("-rt", "100") };
  await runJob(sleeper, {
    input: maps,
    settings: { "mapreduce.job.maps": maps, "mapreduce.job.reduces": number("-r", "1"), ...times },
  });
}
