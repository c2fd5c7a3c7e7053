/** A tour: starts a cluster in a scratch directory, runs the bundled jobs, and removes it again. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shellWord } from "@howdah/platform";

const directory = mkdtempSync(join(tmpdir(), "howdah-demo-"));
const env = { ...process.env, HADOOP_CONF_DIR: join(directory, "conf") };

function howdah(args: string[], { input = "", capture = false } = {}): string {
  console.log(`\n$ howdah ${args.map(shellWord).join(" ")}`);
  const stdio = ["pipe", capture ? "pipe" : "inherit", "inherit"] as const;
  const { status, stdout } = spawnSync(process.execPath, ["bin/howdah.js", ...args], {
    env,
    input,
    stdio: [...stdio],
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0) throw new Error("The demo ends here, because that command did not succeed.");
  return stdout;
}

function countWords(): void {
  const source = readdirSync("packages", { recursive: true, encoding: "utf8" })
    .filter((file) => /^[^/]+\/src\/.*\.ts$/.test(file) && !file.includes("generated"))
    .map((file) => readFileSync(join("packages", file), "utf8"));
  howdah(["hdfs", "dfs", "-mkdir", "text"]);
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  howdah(["hdfs", "dfs", "-put", "README.md", ...pages.map((page) => join("docs", page)), "text"]);
  howdah(["hdfs", "dfs", "-put", "-", "text/source.ts"], { input: source.join("") });
  howdah(["job", "wordcount", "text", "counts"]);
  const counts = howdah(["hdfs", "dfs", "-cat", "counts/part-*"], { capture: true }).match(/^[a-z]+\t\d+$/gim) ?? [];
  const countOf = (line: string): number => Number(line.split("\t")[1]);
  console.log(
    `The ten most common words:\n${counts
      .sort((a, b) => countOf(b) - countOf(a))
      .slice(0, 10)
      .join("\n")}`,
  );
}

function sortRows(): void {
  howdah(["job", "teragen", "1000000", "rows"]);
  howdah(["job", "terasort", "-D", "mapreduce.job.reduces=3", "rows", "sorted"]);
  howdah(["hdfs", "dfs", "-ls", "-h", "sorted"]);
  howdah(["job", "teravalidate", "sorted", "report"]);
  const report = howdah(["hdfs", "dfs", "-cat", "report/part-*"], { capture: true });
  if (!/^checksum\t\w+\n$/.test(report)) throw new Error(report);
  console.log(`${report}There is no error line, so all 100 MB are in order.`);
}

// Ctrl-C ends the command that is running, and the cluster must still be removed after that.
process.on("SIGINT", () => {});
try {
  howdah(["cluster", "start", "--random-ports", "--dir", directory]);
  try {
    howdah(["cluster", "status", "--dir", directory]);
    countWords();
    sortRows();
  } finally {
    howdah(["cluster", "destroy", "--dir", directory]);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
