import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findDistribution } from "../reference/distribution";
import { Hadoop } from "../reference/hadoop";
import { Howdah, runOn } from "../support/system";

/** Hides what cannot be the same: the port, the directory, and any time after the one that the script sets. */
const comparable = ({ scratch }, { code, stdout }) => ({
  code,
  stdout: stdout
    .replaceAll(scratch, "SCRATCH")
    .replace(/hdfs:\/\/[\w.]+:\d+/g, "hdfs://HOST")
    .replace(/(?!2001)\d{4}-\d\d-\d\d \d\d:\d\d/g, "DATE"),
});

/**
 * Runs each line of a script on both systems. A line that defines a function is put before all later ones, and `$OTHER`
 * is the directory in which the other system's commands run.
 */
export function compareOnBoth(script: URL): void {
  const lines = readFileSync(script, "utf8")
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("#"));
  const isFunction = (line: string): boolean => /^\w+\(\) \{/.test(line);
  const functions = lines.filter(isFunction).join("\n");
  const systems = [];

  beforeAll(async () => {
    systems.push(...(await findDistribution().then((found) => [new Howdah(), new Hadoop(found)])));
    for (const system of systems) await system.start().then(() => system.joined());
  });
  afterAll(() => Promise.all(systems.map((system) => system.destroy())));

  test.each(lines.filter((line) => !isFunction(line)).map((line) => [line.slice(0, 200), line]))(
    "%s",
    async (_, step) => {
      const [howdah, hadoop] = await Promise.all(
        systems.map((system, index) => runOn(system, `OTHER=${systems[1 - index].scratch}\n${functions}\n${step}`)),
      );
      const context = `Howdah's stderr:\n${howdah.stderr}\nHadoop's stderr:\n${hadoop.stderr}`;
      expect(comparable(systems[0], howdah), context).toEqual(comparable(systems[1], hadoop));
      // Otherwise a step that is broken on both would pass.
      expect(hadoop.code !== 0, context).toBe(step.endsWith("# fails"));
    },
  );
}
