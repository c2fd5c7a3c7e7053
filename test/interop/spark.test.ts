import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { StockClient } from "../reference/client";
import { findDistribution } from "../reference/distribution";
import { python } from "../reference/python";
import { TestCluster } from "../support/cluster";
import { repository, run, succeeded } from "../support/commands";
import { clientOf } from "../support/ha";
import { SecureCluster } from "../support/secure";

const cluster = new TestCluster();
afterAll(() => cluster.destroy());

test("Spark keeps partitioned Parquet and a partitioned Hive table on Howdah", async ({ onTestFinished }) => {
  await succeeded(cluster.control("start", "--random-ports", "-D", "dfs.blocksize=1m"));
  const hdfs = await clientOf(cluster);
  onTestFinished(() => hdfs.close());
  await hdfs.writeFile("/monday.csv", Buffer.from("pear,3\nfig,4\n"));

  const env = { HADOOP_CONF_DIR: cluster.confDir, SPARK_LOCAL_IP: "127.0.0.1", SPARK_LOCAL_DIRS: cluster.scratch };
  const { stdout } = await python("test/interop/spark_tables.py", [], { cwd: cluster.scratch, env });
  expect(JSON.parse(stdout.trim().split("\n").at(-1))).toEqual({
    parquet: [0, 1, 2].map((rest) => [rest, 3 * ((199_999 * 200_000) / 2) + 200_000 * rest, 200_000]),
    hive: [
      ["mon", 7],
      ["tue", 14],
    ],
  });
  const names = async (path) => (await hdfs.list(path)).map(({ name }) => name);
  expect(await names("/numbers")).toEqual(["_SUCCESS", "rest=0", "rest=1", "rest=2"]);
  expect(await names("/warehouse/sales")).toEqual(["day=mon", "day=tue"]);
  expect(String(await hdfs.readFile("/warehouse/sales/day=mon/monday.csv"))).toBe("pear,3\nfig,4\n");
});

test("Spark and Hadoop's shell use a secure cluster with the files that the manual makes", async ({
  onTestFinished,
}) => {
  const secure = await SecureCluster.withUsers(["ann"], "--workers", "1", "-D", "dfs.replication=1");
  onTestFinished(() => secure.destroy());
  const [, steps] = /```sh\n(hdfs fetchdt .*?)```/s.exec(readFileSync(join(repository, "docs/clients.md"), "utf8"));
  const { stdout: variables } = await succeeded(
    secure.shellAs("ann", `${steps}printenv HADOOP_CONF_DIR HADOOP_TOKEN_FILE_LOCATION`),
  );
  const [HADOOP_CONF_DIR, HADOOP_TOKEN_FILE_LOCATION] = variables.trim().split("\n").slice(-2);
  const env = {
    HADOOP_CONF_DIR,
    HADOOP_TOKEN_FILE_LOCATION,
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_DIRS: secure.scratch,
  };
  const path = `${(await secure.status()).webHdfsUrl.replace("https", "swebhdfs")}/user/ann/numbers`;
  expect((await python("test/interop/spark_secure.py", [path], { cwd: secure.scratch, env })).stdout).toBe("499500\n");
  const stock = new StockClient(await findDistribution(), join(secure.scratch, "hadoop"), HADOOP_CONF_DIR);
  const asking = run(["sh", "-c", `hadoop fs -stat %u ${path}/_SUCCESS`], { env: { ...stock.env, ...env } });
  expect((await succeeded(asking)).stdout).toBe("ann\n");
});
