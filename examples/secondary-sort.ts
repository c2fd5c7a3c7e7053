// The three warmest readings of each year: howdah job secondary-sort.ts max-temperature/readings.txt OUT
// The temperature is part of the key, so the readings arrive in order, and no reducer has to hold a year in memory.
import { defineJob, partitionOf, types } from "howdah";
import { parseReading } from "./max-temperature/reading.ts";

export default defineJob({
  key: types.tuple(types.integer, types.descending(types.integer)),
  value: types.text,
  map(line, emit) {
    const reading = parseReading(line);
    if (reading) emit([reading.year, reading.temperature], reading.station);
  },
  partitioner:
    ({ reduces }) =>
    ([year]) =>
      partitionOf(String(year), reduces),
  groupComparator: ([a], [b]) => a - b,
  reduce([year], stations, emit) {
    let rank = 0;
    for (const station of stations) {
      emit(year, `${stations.key[1]}\t${station}`);
      if (++rank === 3) break;
    }
  },
});
