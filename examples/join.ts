// Each reading beside its station's name: howdah job join.ts max-temperature/stations.jsonl max-temperature/readings.txt OUT
// A station's name sorts before its readings, so the reducer has it when they come.
import { defineJob, inputs, partitionOf, types } from "howdah";
import { parseReading } from "./max-temperature/reading.ts";

const [nameFirst, readingsAfter] = [0, 1];

export default defineJob({
  key: types.tuple(types.text, types.integer),
  value: types.text,
  sources: {
    stations: {
      input: inputs.jsonLines<{ id: string; name: string }>(),
      map: ({ id, name }, emit) => emit([id, nameFirst], name),
    },
    readings: {
      input: inputs.lines(),
      map(line, emit) {
        const reading = parseReading(line);
        if (reading) emit([reading.station, readingsAfter], `${reading.year}\t${reading.temperature}`);
      },
    },
  },
  partitioner:
    ({ reduces }) =>
    ([station]) =>
      partitionOf(station, reduces),
  groupComparator: ([a], [b]) => a.localeCompare(b),
  reduce([station], values, emit, task) {
    let name: string | undefined;
    for (const value of values) {
      if (values.key[1] === nameFirst) name = value;
      else if (name !== undefined) emit(name, value);
      else task.output("unknown")(station, value);
    }
  },
});
