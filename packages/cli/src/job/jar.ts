/** `hadoop jar`. No jar is opened: its name says which of Hadoop's own is meant. */

import { basename } from "node:path";
import { explain } from "@howdah/platform";
import { bundledJobs } from "@howdah/tools";
import { exampleOf, jobExamples } from "../examples";
import { takeSettings } from "../generic-options";
import { asksForHelp, findName, UsageError, usageExitCode } from "../usage";

const exampleUsageExitCode = 2;

export async function runJar([jarPath = "", ...args]: string[]): Promise<number> {
  const jar = basename(jarPath);
  if (/^hadoop.*streaming.*\.jar$/i.test(jar)) return (await import("./streaming")).runStreaming(args);
  if (/^hadoop.*(examples|tests?).*\.jar$/i.test(jar)) return runExample(args);
  if (/^hadoop.*distributedshell.*\.jar$/i.test(jar)) {
    const [{ runTool }, { distributedShell }] = [
      await import("../admin/tool"),
      await import("../yarn/distributed-shell"),
    ];
    const { assignments, rest } = takeSettings(args.slice(args[0]?.endsWith(".Client") ? 1 : 0));
    return runTool("yarn distributedshell", distributedShell, rest, assignments);
  }
  const choices = `What works:
  hadoop jar hadoop-streaming.jar OPTIONS    for a mapper and a reducer in any language
  hadoop jar hadoop-mapreduce-examples.jar ${Object.keys(bundledJobs).join("|")} ARGUMENTS
  howdah job FILE.ts IN OUT    for a job of your own, in TypeScript or JavaScript`;
  if (asksForHelp(jarPath)) {
    console.log(`${choices}\n\n${exampleOf("hadoop jar hadoop-mapreduce-examples.jar", "wordcount books counts")}`);
    return 0;
  }
  console.error(`${jarPath ? `Cannot run ${jarPath}: Howdah has no JVM.` : "Name a jar."} ${choices}`);
  return usageExitCode;
}

export async function runExample([word = "", ...args]: string[]): Promise<number> {
  const name = findName(Object.keys(bundledJobs), word);
  if (!name) {
    const list = Object.entries(bundledJobs).map(([job, { about }]) => `  ${job}: ${about}`);
    const problem = word
      ? `Unknown program '${word}' chosen.`
      : "An example program must be given as the first argument.";
    console.error(`${problem}\nValid program names are:\n${list.join("\n")}`);
    return usageExitCode;
  }
  const job = bundledJobs[name];
  if (job && asksForHelp(args[0])) {
    console.log(`Usage: ${name} ${job.usage}\n${job.about}\n\n${exampleOf(`howdah job ${name}`, jobExamples[name])}`);
    return 0;
  }
  const [{ runJobCommand }, { hadoopLog }] = await Promise.all([import("./run-job"), import("./follower")]);
  try {
    return (await runJobCommand([name, ...args], hadoopLog)) ? 0 : 1;
  } catch (error) {
    console.error(error instanceof UsageError ? `Usage: ${error.message}` : `${name}: ${explain(error)}`);
    return error instanceof UsageError ? exampleUsageExitCode : usageExitCode;
  }
}
