import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { userInfo } from "node:os";
import { join } from "node:path";
import { openFileSystem } from "howdah";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { TestCluster } from "./support/cluster";
import { succeeded } from "./support/commands";
import { noise } from "./support/data";

let cluster: TestCluster;
const me = userInfo().username;
const local = (name, content) => writeFileSync(join(cluster.scratch, name), content);
const output = async (script) => (await succeeded(cluster.shell(script))).stdout;
const as = (user, ...args) => cluster.howdah(["hdfs", "dfs", ...args], { env: { HADOOP_USER_NAME: user } });
const undated = (listing) => listing.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "DATE");
const refusal = (stderr, code = 1) => ({ code, stdout: "", stderr });

beforeAll(async () => {
  cluster = await TestCluster.start("--workers", "1");
  local("a.txt", "apple\n");
  local("b.txt", "banana\n");
});
afterAll(() => cluster.destroy());

test("-ls and -du print as Hadoop does", async () => {
  const printed = await output(`
    hdfs dfs -mkdir -p /ls/sub
    hadoop fs -put a.txt b.txt /ls
    hdfs dfs -ls /ls
    hdfs dfs -du /ls`);
  expect(undated(printed)).toBe(`Found 3 items
-rw-r--r--   3 ${me} supergroup          6 DATE /ls/a.txt
-rw-r--r--   3 ${me} supergroup          7 DATE /ls/b.txt
drwxr-xr-x   - ${me} supergroup          0 DATE /ls/sub
6  18  /ls/a.txt
7  21  /ls/b.txt
0  0   /ls/sub
`);
});

test("a tree goes up and comes back byte for byte", async () => {
  local("binary", noise(3_000_001));
  const printed = await output(`
    mkdir -p tree/deep tree/empty && cp binary tree/deep/ && : > tree/nothing
    hdfs dfs -D dfs.blocksize=1m -copyFromLocal tree /tree
    hdfs dfs -copyToLocal /tree back
    diff -r tree back && echo same`);
  expect(printed).toBe("same\n");
});

test("-mv, -getmerge, -rm and -test take patterns", async () => {
  const printed = await output(`
    hdfs dfs -mkdir /from /to
    hdfs dfs -put a.txt b.txt /from
    hdfs dfs -mv '/from/*.txt' /to
    hdfs dfs -getmerge -nl '/to/{a,b}.txt' merged && cat merged
    hdfs dfs -rm '/to/[a].tx?'
    hdfs dfs -test -e /to/a.txt || echo gone
    hdfs dfs -test -f /to/b.txt && echo kept`);
  expect(printed).toBe("apple\n\nbanana\n\ngone\nkept\n");
});

test("-put refuses a file that exists, and replaces it with -f", async () => {
  await succeeded(cluster.dfs("-put", "a.txt", "/replaced"));
  expect(await cluster.dfs("-put", "b.txt", "/replaced")).toEqual(refusal("put: `/replaced': File exists\n"));
  await succeeded(cluster.howdah(["hdfs", "dfs", "-put", "-f", "-", "/replaced"], { input: "piped" }));
  expect(await cluster.cat("/replaced")).toBe("piped");
});

test("of two sources with one name, -f keeps the last, and /dev/stdout is added to", async () => {
  const printed = await output(`
    mkdir one two; seq 2000000 > one/x; echo last > two/x; echo first > log
    hdfs dfs -mkdir /twice; hdfs dfs -put -f one/x two/x /twice
    hdfs dfs -getmerge /twice /dev/stdout >> log; head -n 3 log`);
  expect(printed).toBe("first\nlast\n");
});

test("two -put -f to one name leave wholly one of the two, and a reader never finds it missing", async () => {
  const contents = [noise(3 * 2 ** 20, 1), noise(3 * 2 ** 20, 2)];
  for (const [index, content] of contents.entries()) local(`rival-${index}`, content);
  const fs = await openFileSystem({ confDir: cluster.confDir });
  onTestFinished(fs.close);
  await fs.writeFile("/race/file", contents[0]);
  let isRacing = true;
  const race = output(`
    for round in 1 2 3; do
      hdfs dfs -put -f rival-0 /race/file & hdfs dfs -put -f rival-1 /race/file; wait $!
    done`).finally(() => {
    isRacing = false;
  });
  while (isRacing) expect(await fs.stat("/race/file")).toMatchObject({ size: contents[0].length });
  await race;
  const winner = await fs.readFile("/race/file");
  expect(contents.filter((content) => content.equals(winner))).toHaveLength(1);
  expect((await fs.list("/race")).map(({ name }) => name)).toEqual(["file"]);
});

test("twenty appends in a row succeed on one DataNode", async () => {
  const fs = await openFileSystem({ confDir: cluster.confDir });
  onTestFinished(fs.close);
  await output("echo piped | hdfs dfs -appendToFile - /grown/log; hdfs dfs -APPENDTOFILE a.txt b.txt /grown/log");
  for (let count = 0; count < 18; count++) await fs.writeFile("/grown/log", "more\n", { append: true });
  expect(await cluster.cat("/grown/log")).toBe(`piped\napple\nbanana\n${"more\n".repeat(18)}`);
});

test("-appendToFile adds nothing unless every source is there", async () => {
  expect(await cluster.dfs("-appendToFile", "a.txt", "absent", "/unborn")).toEqual(
    refusal("appendToFile: `absent': No such file or directory (looked on the local disk)\n"),
  );
  expect((await cluster.dfs("-test", "-e", "/unborn")).code).toBe(1);
});

test("-truncate cuts, and never lengthens", async () => {
  const printed = await output(`
    hdfs dfs -put b.txt /cut; hdfs dfs -truncate -w 3 /cut
    hdfs dfs -truncate 2 /cut; hdfs dfs -appendToFile a.txt /cut; hdfs dfs -cat /cut`);
  expect(printed).toBe(`Waiting for /cut ...
Truncated /cut to length: 3
Truncating /cut to length: 2. Wait for block recovery to complete before further updating this file.
baapple
`);
  expect(await cluster.dfs("-truncate", "9", "/cut")).toEqual(
    refusal("truncate: `/cut': Cannot truncate to a larger file size. Current size: 8, truncate size: 9.\n"),
  );
});

test("a local name needs no escapes, and a colon in an HDFS name is refused", async () => {
  local("week one.txt", "1");
  local("t-09:30.log", "2");
  await output("hdfs dfs -mkdir /d; hdfs dfs -put 'week one.txt' /d/; hdfs dfs -put t-09:30.log /d/plain.log");
  expect(await cluster.cat("/d/*")).toBe("21");
  expect(await cluster.dfs("-put", "t-09:30.log", "/d/")).toEqual(
    refusal("put: Invalid path /d/t-09:30.log: a name in HDFS cannot hold a colon\n"),
  );
});

test("a local path may start with file:", async () => {
  local("by-uri", "1");
  const script = `hdfs dfs -put "file://$PWD/by-uri" /by-uri; hdfs dfs -appendToFile "file:$PWD/by-uri" /by-uri
    hdfs dfs -get /by-uri "file://$PWD/got"; hdfs dfs -getmerge /by-uri "file://$PWD/merged"; cat got merged
    hdfs dfs -moveFromLocal "file://$PWD/got" /moved-by-uri; test ! -e got`;
  expect(await output(script)).toBe("1111");
});

test("the old names of commands work, with a warning", async () => {
  const { stdout, stderr } = await succeeded(
    cluster.shell(
      "hadoop dfs -mkdir -p /old/a; hdfs dfs -lsr -C /old; hdfs dfs -dus /old; hdfs dfs -rmr -skipTrash /old",
    ),
  );
  expect(stdout).toBe("/old/a\n0  0  /old\nDeleted /old\n");
  expect(stderr).toContain("-rmr is deprecated. Write -rm -r.");
});

test.each([
  ["hdfs dfs -lss /", "Did you mean -ls?"],
  ["hdfs fs -ls", "Did you mean hdfs dfs?"],
  ["hdfs -ls", "Did you mean hdfs dfs -ls?"],
  ["hadoop namenode -format", "Did you mean hdfs namenode?"],
  ["yarn aplication", "Did you mean yarn application?"],
  ["howdah start", "Did you mean howdah cluster start?"],
  ["hdfs dfs -put -D dfs.replication=2 a b", "It goes before the command"],
  ["touch m.py; howdah job m.py a b", "Other languages run with mapred streaming"],
])("%s names its cure", async (script, cure) => {
  const { code, stderr } = await cluster.shell(script);
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining(cure)]);
});

test("a missing source says where it was looked for", async () => {
  expect(await cluster.dfs("-put", "absent", "/")).toEqual(
    refusal("put: `absent': No such file or directory (looked on the local disk)\n"),
  );
  expect(await cluster.dfs("-get", "/absent")).toEqual(
    refusal("get: `/absent': No such file or directory (looked in HDFS)\n"),
  );
  expect(readdirSync(cluster.scratch)).not.toContain("absent");
});

test("-cat into head ends quietly", async () => {
  local("long", "a line\n".repeat(3_000_000));
  expect(await cluster.shell("hdfs dfs -put long /long; hdfs dfs -cat /long | head -n 1")).toEqual({
    code: 0,
    stdout: "a line\n",
    stderr: "",
  });
});

describe("users", () => {
  test("a newcomer gets a home and may use /tmp, but not the root", async () => {
    await succeeded(as("newcomer", "-put", "a.txt"));
    await succeeded(as("newcomer", "-put", "a.txt", "/tmp/newcomers"));
    expect(undated((await as("newcomer", "-ls")).stdout)).toMatch(/newcomer supergroup +6 DATE a\.txt\n$/);
    expect((await cluster.dfs("-ls", "-d", "/tmp")).stdout).toMatch(/^drwxrwxrwt/);
    expect((await as("other", "-rm", "/tmp/newcomers")).stderr).toMatch(/Permission denied by sticky bit/);
    expect(await as("newcomer", "-mkdir", "/mine")).toEqual(
      refusal(`mkdir: Permission denied: user=newcomer, access=WRITE, inode="/":${me}:supergroup:drwxr-xr-x\n`),
    );
  });

  test("-chown and -chmod decide who reads", async () => {
    await output("hdfs dfs -put a.txt /own; hdfs dfs -chown owner:staff /own; hdfs dfs -chmod go-r /own");
    expect((await as("owner", "-cat", "/own")).stdout).toBe("apple\n");
    expect((await as("other", "-cat", "/own")).stderr).toContain('access=READ, inode="/own":owner:staff:-rw-------');
  });
});

describe("a wrong address is explained at once", () => {
  test("a web port, and then a dead one", async () => {
    const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    await new Promise((listening) => server.once("listening", listening));
    const uri = `hdfs://127.0.0.1:${server.address().port}`;
    expect((await cluster.dfs("-fs", uri, "-ls", "/")).stderr).toMatch(/^ls: .*that is a web port.*usually 8020.*\n$/);
    await new Promise((closed) => server.close(closed));
    expect((await cluster.dfs("-fs", uri, "-ls", "/")).stderr).toMatch(/^ls: .*NameNode.*nothing is listening.*\n$/);
  });

  test("the ResourceManager's port", async () => {
    const [address] = /127.0.0.1:\d+/.exec(
      readFileSync(join(cluster.confDir, "yarn-site.xml"), "utf8").split("resourcemanager.address")[1],
    );
    expect((await cluster.dfs("-fs", `hdfs://${address}`, "-ls", "/")).stderr).toBe(
      "ls: That port belongs to a ResourceManager. A NameNode's port is usually 8020; check fs.defaultFS.\n",
    );
  });
});

test("a mistake in the command line gets the usage", async () => {
  expect(await cluster.dfs("-mkdir", "-x", "/a")).toEqual(
    refusal("-mkdir: Illegal option -x\nUsage: hadoop fs [generic options] -mkdir [-p] <path> ...\n", 255),
  );
  expect(await cluster.dfs("ls")).toEqual(refusal("ls: Unknown command\nDid you mean -ls?\n", 255));
});

test("hadoop version opens with the line that tools read", async () => {
  expect(await output("hadoop version")).toMatch(/^Hadoop 3\.4\.2\nProvided by Howdah/);
});
