// The highest temperature of each year, in tenths of a degree: howdah job job.ts IN OUT
import { defineJob, types } from "howdah";
import { parseReading } from "./reading.ts";

export default defineJob({
  key: types.integer,
  value: types.integer,
  map(line, emit, task) {
    const reading = parseReading(line);
    if (reading) emit(reading.year, reading.temperature);
    else if (line.trim()) task.counter("Readings", "Discarded").add();
  },
  combine: (a, b) => Math.max(a, b),
});
