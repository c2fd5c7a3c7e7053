/** The same workloads on Howdah and on a rival. They take turns, run by run, so noise falls on both. */

import { chmodSync } from "node:fs";
import { allFinished } from "@howdah/platform";
import { findDistribution } from "../test/reference/distribution";
import { Hadoop } from "../test/reference/hadoop";
import { cleanUpOnInterrupt } from "../test/support/commands";
import { Howdah } from "../test/support/system";
import { median, printTable, rounded, withSpread } from "./samples";
import { Turns } from "./turns";
import { clusterWorkloads } from "./workloads/cluster";
import { jobWorkloads } from "./workloads/jobs";
import { libraryWorkloads } from "./workloads/library";
import { localRivalNames } from "./workloads/local-rivals";
import { Side } from "./workloads/workload";

const workloads = [...clusterWorkloads, ...jobWorkloads, ...libraryWorkloads];

export const rowNames = workloads.map(({ name }) => name);

interface Result {
  name: string;
  unit: string;
  howdah: number;
  hadoop: number;
  /** Above 1 when Howdah is ahead. */
  advantage: number;
}

const rivals = {
  async Hadoop() {
    const distribution = await findDistribution();
    return () => new Hadoop(distribution);
  },
  Secure: async () => () => {
    const secure = new Howdah({ "hadoop.security.authentication": "certificate" });
    // So that its containers can have accounts of their own, if this is root.
    chmodSync(secure.scratch, 0o755);
    return secure;
  },
};

/** @param onResults Hears the results so far: at the start, and after each row. */
export async function compareWith(
  rival: keyof typeof rivals,
  names: string[],
  scale: number,
  onResults: (results: Result[]) => void,
): Promise<void> {
  const results: Result[] = [];
  onResults(results);
  const turns = new Turns();
  const sides = [() => new Howdah(), await rivals[rival]()].map((create) => new Side(create, turns, scale));
  const stop = (): Promise<void> => allFinished(sides.map((side) => side.stop()));
  cleanUpOnInterrupt(stop);

  const others = rival === "Hadoop" ? localRivalNames : [];
  const table = [["Name", "Unit", "Howdah", rival, "Advantage", "Target", ...others]];
  try {
    for (const workload of workloads.filter(({ name }) => names.includes(name))) {
      const { name, unit, target } = workload;
      const measuring = sides.map((side) => side.measure(workload));
      await allFinished(measuring);
      const samples = await Promise.all(measuring);
      console.error(`${name}: ${samples.map(withSpread).join(" against ")} ${unit}`);

      const [howdah = 0, hadoop = 0] = samples.map(median);
      const advantage = unit.endsWith("/s") ? howdah / hadoop : hadoop / howdah;
      const verdict =
        scale < 1 || !target || rival !== "Hadoop" ? "-" : `${target}${advantage < target ? ": missed" : ""}`;
      const locally = others.length > 0 ? await workload.measureLocally?.(scale) : [];
      table.push([
        name,
        unit,
        ...samples.map(withSpread),
        rounded(advantage),
        verdict,
        ...(locally?.map(withSpread) ?? others.map(() => "-")),
      ]);
      results.push({ name, unit, howdah, hadoop, advantage });
      onResults(results);
    }
  } finally {
    await stop();
  }
  printTable(table);
}
