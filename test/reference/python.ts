import { join } from "node:path";
import { type Outcome, repository, run, succeeded } from "../support/commands";
import { cached } from "./cache";

const spark = "pyspark==4.1.2";

const libraries = {
  "test/interop/other_clients.py": ["hdfs==2.7.3", "fsspec==2026.9.0", "hdfs-native==0.14.7"],
  "test/interop/yarn_client.py": ["yarn-api-client==1.0.3"],
  "test/interop/spark_tables.py": [spark],
  "test/interop/spark_secure.py": [spark],
  "bench/clients/spark_jobs.py": [spark],
};

/** Runs a script, with the libraries that it needs. */
export async function python(
  script: keyof typeof libraries,
  args: string[],
  { cwd, env }: { cwd: string; env?: Record<string, string> },
): Promise<Outcome> {
  const install = ["python3", "-m", "pip", "install", "--quiet", ...libraries[script], "--target"];
  const PYTHONPATH = await cached("python", libraries[script].join(), (directory) => [...install, directory]);
  const command = ["python3", join(repository, script), ...args];
  return succeeded(run(command, { cwd, env: { ...env, PYTHONPATH } }));
}
