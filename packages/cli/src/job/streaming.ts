/** `mapred streaming`, and `hadoop jar hadoop-streaming.jar`. */

import type { Follower } from "@howdah/api/jobs";
import { runsLocally, settings } from "@howdah/config";
import { shortName, streamingProgram } from "@howdah/mapreduce/streaming";
import { type ErrorKind, explain, HowdahError } from "@howdah/platform";
import { exampleOf } from "../examples";
import { warn } from "../output";
import { UsageError } from "../usage";
import { followerOn, hadoopLog, openSession } from "./follower";
import { parseStreaming, streamingUsage } from "./streaming-options";

const exitCodesByKind: Partial<Record<ErrorKind, number>> = {
  invalidArgument: 1,
  notFound: 2,
  badSetting: 3,
  alreadyExists: 4,
};
const otherExitCode = 5;

const leaving: Follower = {
  warn,
  async follow(starting) {
    const { id, maps, reduces } = await starting;
    hadoopLog.write(`Running job: ${id}\n`);
    hadoopLog.write(`It goes on in the background. To see how far it is: mapred job -status ${id}\n`);
    return {
      outcome: "UNDECIDED",
      diagnostics: "",
      waitingFor: "",
      maps,
      reduces,
      mapFraction: 0,
      reduceFraction: 0,
      counters: [],
      events: [],
    };
  },
};

export async function runStreaming(args: string[]): Promise<number> {
  const exitCode = await run(args).catch((error: unknown) => {
    if (error instanceof UsageError)
      console.error(`streaming: ${error.message}\nFor the options: mapred streaming -help`);
    else console.error(`streaming: ${explain(error)}`);
    return error instanceof UsageError
      ? 1
      : (error instanceof HowdahError && exitCodesByKind[error.kind]) || otherExitCode;
  });
  if (exitCode !== 0) console.error("Streaming Command Failed!");
  return exitCode;
}

async function run(args: string[]): Promise<number> {
  const command = parseStreaming(args);
  if (!command) {
    console.log(
      `${streamingUsage.trimEnd()}\n\n${exampleOf("mapred streaming", "-input books -output lines -mapper cat -reducer 'wc -l'")}`,
    );
    return 0;
  }
  const { streaming: options, inputs, output, isBackground } = command;
  const session = await openSession(command, isBackground ? leaving : followerOn(hadoopLog));
  const { config } = session.options;
  if (isBackground && runsLocally(config))
    throw new UsageError("-background needs a cluster: a local job runs in this process.");
  if (command.isVerbose)
    for (const { name, value } of config.expandedProperties) console.error(`STREAM: ${name}=${value}`);
  if (config.get(settings.comparatorOptions) && !config.get(settings.keyComparator)) {
    warn(
      `${settings.comparatorOptions.name} has no effect without -D ${settings.keyComparator.name}=KeyFieldBasedComparator`,
    );
  }
  const hasPartitionerOptions = config.get(settings.partitionerOptions) || config.get(settings.partitionerFields);
  if (hasPartitionerOptions && options.partitioner === "HashPartitioner") {
    warn("The partitioner's options have no effect without -partitioner KeyFieldBasedPartitioner");
  }
  if (options.combiner && config.get(settings.reduces) === 0)
    warn("-combiner has no effect in a job without reducers.");

  const name = config.get(settings.jobName) ?? `streaming ${shortName(options.mapper ?? "")}`.trim();
  const program = streamingProgram(options, config);
  const code = { kind: "streaming", options } as const;
  const { id, outcome, diagnostics } = await session.run({
    name,
    program,
    code,
    config,
    inputs: [inputs],
    output,
    files: [],
    archives: [],
  });
  if (outcome === "SUCCESS") hadoopLog.write(`Output directory: ${output}\n`);
  if (outcome === "SUCCESS" || outcome === "UNDECIDED") return 0;
  hadoopLog.write(`Job ${id} ${outcome === "KILL" ? "was killed" : "failed"}. ${diagnostics}\n`);
  return 1;
}
