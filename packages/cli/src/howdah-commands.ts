/** Howdah's own commands. Hadoop's have a syntax of their own, and are in hadoop-commands.ts. */
import { HowdahError } from "@howdah/platform";
import { bundledJobs } from "@howdah/tools";
import { Argument, Command, InvalidArgumentError } from "commander";
import { roles, version } from "./installation";
import { UsageError } from "./usage";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function count(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${max}.`);
  };
}

const maxLocalWorkers = 64;

const jobOptionsHelp = `  -D NAME=VALUE       set a setting; may be repeated
  -conf FILE          take settings from a file like a site file
  -files A,B#NAME     ship files, local or hdfs://, to each task
  -archives A,B#NAME  the same, unpacked`;

export async function runHowdahCommand(argv: string[]): Promise<number> {
  let exitCode = 0;
  const howdah = new Command("howdah")
    .description("A Hadoop cluster without the JVM.")
    .version(version())
    .enablePositionalOptions();
  addClusterCommands(howdah.command("cluster").description("Run a cluster on this machine."));

  withDirectory(howdah.command("env"))
    .description('Put hadoop, hdfs, yarn and mapred on the PATH: eval "$(howdah env)"')
    .action(async ({ dir }) => (await import("./cluster/env")).printEnvironment(dir));

  const jobList = Object.entries(bundledJobs).map(([name, { usage, about }]) => `  ${name} ${usage}\n      ${about}`);
  howdah
    .command("job")
    .description("Run a MapReduce job, or a program that runs several.")
    .argument("<job>", "a bundled job, or a .ts or .js file")
    .argument("[arguments...]", "the inputs, then the output directory; or a program's own")
    // They have Hadoop's syntax, and a program may have its own.
    .allowUnknownOption()
    .addHelpText("after", `${jobOptionsHelp}\n\nBundled jobs:\n${jobList.join("\n")}`)
    .action(async () => {
      const { runJobCommand } = await import("./job/run-job");
      const hasSucceeded = await runJobCommand(argv.slice(3), process.stderr).catch((error: unknown) => {
        throw error instanceof UsageError
          ? new HowdahError("invalidArgument", `Usage: howdah job ${error.message}`)
          : error;
      });
      exitCode = hasSucceeded ? 0 : 1;
    });

  withSettings(howdah.command("daemon"))
    .description("Run one daemon in the foreground, with the settings in HADOOP_CONF_DIR.")
    .addArgument(new Argument("<role>").choices(roles))
    .option("--format-if-empty", "let a NameNode with an empty directory start a file system, or join its peer's")
    .action(async (role, { D = [], formatIfEmpty = false }) => {
      exitCode = await (await import("./daemon/run-daemon")).runDaemon(role, D, { formatIfEmpty });
    });

  withSettings(howdah.command("ready"))
    .description("Succeed if this machine's daemon does its job: a master takes work, a worker has joined.")
    .addArgument(new Argument("<role>").choices(roles))
    .action(async (role, { D = [] }) => (await import("./daemon/readiness")).checkReady(role, D));

  const hadoop =
    "Hadoop's command lines:\n  howdah hdfs dfs -ls /\n  howdah hadoop jar hadoop-mapreduce-examples.jar wordcount IN OUT\n  howdah mapred streaming -help";
  await howdah.addHelpText("after", `\n${hadoop}`).parseAsync(argv);
  return exitCode;
}

function addClusterCommands(cluster: Command): void {
  const command = (usage: string, description: string): Command =>
    withDirectory(cluster.command(usage).description(description));
  const control = (): Promise<typeof import("./cluster/control")> => import("./cluster/control");

  withSettings(command("start", "Start the cluster, or those of its daemons that are down."))
    .option("--workers <count>", "DataNode and NodeManager pairs (default: 3)", count(maxLocalWorkers))
    .option("--racks <count>", "racks to spread them over (default: 1)", count(maxLocalWorkers))
    .option("--ha", "two NameNodes and two ResourceManagers, on three JournalNodes")
    .option("--random-ports", "use free ports in place of Hadoop's usual ones")
    .action(async ({ D = [], ...options }) =>
      (await import("./cluster/start")).startCluster({ ...options, assignments: D }),
    );
  command("status", "Show the daemons, and what has happened lately.")
    .option("--json", "for scripts")
    .action(async ({ dir, json }) => (await import("./cluster/status")).printStatus(dir, { json }));
  command("logs [name]", "Show the logs of one daemon, or of all.")
    .option("-f, --follow", "keep showing new lines")
    .action(async (name, { dir, follow }) => (await import("./cluster/logs")).printLogs(dir, name, { follow }));
  command("kill <name>", "End a daemon with SIGKILL.").action(async (name, { dir }) =>
    (await control()).killDaemon(dir, name),
  );
  command("pause <name>", "Freeze a daemon.").action(async (name, { dir }) =>
    (await control()).signalDaemon(dir, name, "SIGSTOP"),
  );
  command("resume <name>", "Let it go on.").action(async (name, { dir }) =>
    (await control()).signalDaemon(dir, name, "SIGCONT"),
  );
  command("restart <name>", "Stop a daemon if it runs, and start it.").action(async (name, { dir }) =>
    (await control()).restartDaemon(dir, name),
  );
  command("stop", "Stop the cluster. Its data stays.").action(async ({ dir }) => (await control()).stopCluster(dir));
  command("destroy", "Stop the cluster and remove its data.").action(async ({ dir }) =>
    (await control()).destroyCluster(dir),
  );
}

function withDirectory(command: Command): Command {
  return command.option(
    "--dir <directory>",
    "where the cluster is kept (default: the one of `howdah env`, or ~/.howdah/cluster)",
  );
}

function withSettings(command: Command): Command {
  return command.option("-D <name=value>", "set a setting; may be repeated", collect);
}
