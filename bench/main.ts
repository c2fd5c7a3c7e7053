import { writeFileSync } from "node:fs";
import { Command, Option } from "commander";
import { runBaselines } from "./baselines";
import { measureFailovers } from "./failover";
import { measureNameNodeMemory } from "./namenode-memory";
import { compareWith, rowNames } from "./versus";

const implying = { vsHadoop: true };
const { vsHadoop, secure, quick, only, json } = new Command("npm run bench --")
  .option("--vs-hadoop", "compare with Apache Hadoop, in place of the baselines")
  .addOption(new Option("--secure", "compare with a secure cluster of Howdah's").conflicts("json").implies(implying))
  .addOption(new Option("--quick", "with a sixteenth of the data").implies(implying))
  .addOption(new Option("--only <rows...>", "just these rows").choices(rowNames).implies(implying))
  .addOption(new Option("--json <file>", "also write the comparison there").implies(implying))
  .parse()
  .opts<{ vsHadoop?: boolean; secure?: boolean; quick?: boolean; only?: string[]; json?: string }>();

if (vsHadoop) {
  await compareWith(secure ? "Secure" : "Hadoop", only ?? rowNames, quick ? 1 / 16 : 1, (results) => {
    if (json) writeFileSync(json, `${JSON.stringify(results, null, 2)}\n`);
  });
} else {
  await runBaselines();
  await measureFailovers();
  await measureNameNodeMemory();
}
