/** Spreads points evenly over a square, by the Halton sequence, and counts those inside its circle. */
import { defineJob, inputs, outputs, runJob, types } from "howdah";
import { parseArguments, wholeNumber } from "../arguments";

const decimals = 20;

/** The number's digits in a base, mirrored at the point. */
function mirrored(number: number, base: number): number {
  let sum = 0;
  for (let rest = number, weight = 1 / base; rest > 0; rest = Math.floor(rest / base), weight /= base)
    sum += (rest % base) * weight;
  return sum;
}

export const sample = defineJob({
  name: "pi",
  input: inputs.numbers(),
  output: outputs.none(),
  key: types.text,
  value: types.text,
  mapper(_, task) {
    const inside = task.counter("Pi", "Points inside");
    return {
      map: (point) => (mirrored(point + 1, 2) - 0.5) ** 2 + (mirrored(point + 1, 3) - 0.5) ** 2 > 0.25 || inside.add(),
    };
  },
});

export default async function pi(args: string[]): Promise<void> {
  const { operands } = parseArguments(args, {}, 2);
  const [maps, samples] = [wholeNumber("MAPS", operands[0], 1), wholeNumber("SAMPLES", operands[1], 1)];
  console.log(`Number of Maps  = ${maps}\nSamples per Map = ${samples}`);
  const settings = { "mapreduce.job.maps": maps, "mapreduce.job.reduces": 0 };
  const { counters } = await runJob(sample, { input: maps * samples, settings });
  const [inside, all] = [BigInt(counters.Pi?.["Points inside"] ?? 0), BigInt(maps * samples)];
  const digits = String((8n * inside * 10n ** BigInt(decimals) + all) / (2n * all)).padStart(decimals + 1, "0");
  console.log(`Estimated value of Pi is ${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`);
}
