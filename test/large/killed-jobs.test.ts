import { afterAll, beforeAll, test } from "vitest";
import { moments, Range, victims } from "../support/kill-matrix";

let range: Range;

beforeAll(async () => {
  range = await Range.open();
});
afterAll(() => range.cluster.destroy());

const cases = ["wordcount", "terasort"].flatMap((job) =>
  victims.flatMap((victim) => moments.map((moment) => [job, victim, moment])),
);

test.each(cases)("%s is exact after kill -9 of %s during the %s", (job, victim, moment) =>
  range.survives(job, victim, moment),
);
