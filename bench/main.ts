import { writeFileSync } from "node:fs";
import { Command, Option } from "commander";
import { runBaselines } from "./baselines";
import { measureFailovers } from "./failover";
import { scaleParts } from "./scale/parts";
import { compareWith, rowNames } from "./versus";

type Part = keyof typeof scaleParts;

const { vsHadoop, secure, scale, quick, only, json } = new Command("npm run bench --")
  .option("--vs-hadoop", "compare with Apache Hadoop, in place of the baselines")
  .addOption(new Option("--secure", "compare with a secure cluster of Howdah's").conflicts(["vsHadoop", "json"]))
  .addOption(
    new Option("--scale [parts...]", "find its limits")
      .choices(Object.keys(scaleParts))
      .conflicts(["vsHadoop", "secure", "only", "json"]),
  )
  .option("--quick", "with less data")
  .addOption(new Option("--only <rows...>", "just these rows").choices(rowNames))
  .option("--json <file>", "also write the comparison there")
  .parse()
  .opts<{ vsHadoop?: true; secure?: true; scale?: true | Part[]; quick?: true; only?: string[]; json?: string }>();

if (scale) {
  for (const part of scale === true ? (Object.keys(scaleParts) as Part[]) : scale)
    await scaleParts[part](quick ?? false);
} else if (vsHadoop || secure || quick || only || json) {
  await compareWith(secure ? "Secure" : "Hadoop", only ?? rowNames, quick ? 1 / 16 : 1, (results) => {
    if (json) writeFileSync(json, `${JSON.stringify(results, null, 2)}\n`);
  });
} else {
  await runBaselines();
  await measureFailovers();
}
