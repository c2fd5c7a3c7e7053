// A program that chains two jobs, to count words and then rank them: howdah job top-words.ts IN OUT
import { defineJob, inputs, runJob, types } from "howdah";
import count from "./wordcount.ts";

// Tasks find a job by the name that it is exported under.
export { count };

export const rank = defineJob({
  input: inputs.keyValue(),
  key: types.tuple(types.descending(types.integer), types.text),
  value: types.integer,
  map: ({ key, value }, emit) => emit([Number(value), key], 0),
  reduce: ([times, word], _, emit) => emit(word, times),
});

export default async function main([input = "", output]: string[]): Promise<void> {
  const { counters } = await runJob([count, rank], { input, output });
  console.log(`${counters["Map-Reduce Framework"]?.["Reduce output records"]} different words`);
}
