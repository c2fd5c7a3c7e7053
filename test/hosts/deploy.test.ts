/** One deployment's life. Each test goes on from the one before. */
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { howdahScript, repository, run, succeeded, until } from "../support/commands";
import { countWords, noise } from "../support/data";
import { Hosts } from "../support/hosts";

const three = ["one master journalnode worker", "two master journalnode worker", "three journalnode worker"];
const four = [...three, "four worker rack=far disks=/srv/hadoop/disk", "desk client"];
const quick = ["dfs.heartbeat.interval = 1s", "dfs.namenode.stale.datanode.interval = 6s", "dfs.blocksize = 16m"];

let hosts: Hosts;
let lines: string[];

beforeAll(async () => {
  hosts = await Hosts.create(["one", "two", "three", "four", "desk"]);
});
afterAll(() => hosts?.destroy());

function deploy(command, { inventory = lines, script = howdahScript } = {}) {
  const options = [`ssh-options = ${hosts.sshOptions.join(" ")}`, `node = ${hosts.node}`, "user = hadoop"];
  const all = [...options, ...quick, ...inventory];
  writeFileSync(join(hosts.scratch, "howdah.inventory"), all.join("\n"));
  return run(hosts.fromLaptop([process.execPath, script, "deploy", command]));
}

const withCommands = (script) => `set -e; export PATH=$HOME/howdah-main/bin:$PATH; ${script}`;
const on = async (host, script) => (await succeeded(hosts.ssh(`hadoop@${host}`, withCommands(script)))).stdout;
const pids = () => Promise.all(["one", "two", "three"].map((host) => on(host, "cat howdah-main/run/*.pid")));

test("hosts that are unfit are named, each with its cure, and none is touched", async () => {
  const squatter = spawn("sh", [
    "-c",
    '"$@"',
    "sh",
    ...hosts.sshCommand(
      "hadoop@two",
      `${hosts.node} -e 'net.createServer().listen(9866, () => console.log("up")); process.stdin.on("end", process.exit).resume()'`,
    ),
  ]);
  await once(squatter.stdout, "data");
  const inventory = [
    "one master",
    "two worker",
    "three worker disks=/srv/root/disk",
    "nowhere worker",
    "alias worker ssh=four",
  ];
  const { code, stderr } = await deploy("up", { inventory });
  squatter.stdin.end();
  await once(squatter, "close");
  expect(stderr).toContain("Error on two: Port 9866, which its datanode needs, is in use");
  expect(stderr).toContain(
    "Error on three: hadoop cannot write in /srv/root. To mend it: sudo install -d -o hadoop /srv/root/disk/dfs/data",
  );
  expect(stderr).toContain("Error on nowhere: ssh hadoop@nowhere fails: ssh: Could not resolve hostname");
  expect(stderr).toContain("Error on one, two, three, alias: It does not know the name alias.");
  expect([code, stderr.trimEnd().split("\n").at(-1)]).toEqual([1, "howdah: Nothing has been changed."]);
  expect(await on("one", "ls")).toBe("");
});

test("three hosts come up with standbys, and run a job across them", async () => {
  lines = three;
  expect((await succeeded(deploy("up"))).stdout).toContain("The cluster is up at hdfs://main.");
  const { stdout: status } = await succeeded(deploy("status"));
  expect(status.match(/ ready/g)).toHaveLength(3 + 6 + 4 + 1);
  expect(status.match(/(namenode|resourcemanager) .* ready, active/g)).toHaveLength(2);

  const options = "-D mapreduce.job.reduces=2 -D mapreduce.job.ubertask.enable=false";
  const report = await on(
    "three",
    `yes 'the quick fox' | head -n 500000 | hdfs dfs -D dfs.blocksize=1m -put - text
     howdah job wordcount ${options} text counts 2> report
     mapred job -history $(grep -o 'job_[0-9_]*' report | head -n 1)`,
  );
  expect(await on("one", "hdfs dfs -cat 'counts/part-*' | sort")).toBe(countWords("the quick fox\n".repeat(500_000)));
  expect(new Set(report.match(/\b(one|two|three)\b/g)).size).toBeGreaterThan(1);
});

test("a task has an account that can read no key, no block and nothing of another application", async () => {
  await on("one", "printf 'ann\\nbob\\n' > users; howdah security add-users users");
  const as = (user, script) => on("one", `export HOWDAH_CREDENTIAL=$HOME/credentials/${user}.pem; ${script}`);
  const idle = as(
    "bob",
    "yarn distributedshell -num_containers 3 -shell_command 'echo private > note; sleep 600' 2>&1 || true",
  );
  const ofBob = "sudo find howdah-main/data -name note";
  await until("a container of bob's has a file", async () =>
    (await Promise.all(["one", "two", "three"].map((host) => on(host, ofBob)))).join(""),
  );

  const prying = `#!/bin/sh
    echo "account $(id -u) groups $(id -G | wc -w) as $(/srv/hadoop/howdah-main/bin/hdfs dfs -stat %u .) with $(cat packed/inside)"
    find /srv/hadoop/howdah-main/security /srv/hadoop/howdah-main/data /srv/hadoop/credentials -type f -readable 2>/dev/null |
      grep -E 'pem$|blk_|fsimage|/level/|application_' | grep -v -e /ca.pem -e "$(echo $CONTAINER_ID | cut -d_ -f2,3)"
    ln -s /srv/hadoop/howdah-main/security/admin.pem $LOG_DIRS/link
    setsid sleep 7777 > /dev/null 2>&1 &`;
  await on("one", `cat > pry <<'END'\n${prying}\nEND\nchmod +x pry; echo cargo > inside; tar -cf packed.tar inside`);
  const pry = (user) =>
    as(
      user,
      `echo | hdfs dfs -put - line; mapred streaming -files pry -archives packed.tar#packed -input line -output pried -mapper ./pry -numReduceTasks 0 2> report
      hdfs dfs -cat 'pried/part-*'; yarn logs -applicationId $(grep -o 'job_[0-9_]*' report | head -n 1 | sed s/job/application/) | grep PRIVATE || true`,
    );
  expect((await pry("ann")).trim()).toBe("account 1501 groups 1 as ann with cargo");
  expect((await pry("bob")).trim()).toMatch(/^account (19|20)\d{8} groups 1 as bob with cargo$/);

  await on("one", "yarn application -kill $(yarn application -list | grep -o 'application_[0-9_]*')");
  await idle;
  const strays = async (host) =>
    (await on(host, "cat /proc/[0-9]*/cmdline 2>/dev/null || true")).includes("sleep\x007777");
  await until(
    "what the tasks left running is gone",
    async () => !(await Promise.all(["one", "two", "three"].map(strays))).includes(true),
  );
});

test("certificates are renewed with no restart, and security is not turned off under a cluster that runs", async () => {
  const state = async () => [
    await pids(),
    await on("three", "cksum < howdah-main/security/datanode.pem; ls howdah-main/security"),
  ];
  const before = await state();
  await succeeded(deploy("renew"));
  const after = await state();
  expect([after[0], after[1] === before[1], after[1].includes("ca-key")]).toEqual([before[0], false, false]);
  expect((await deploy("up", { inventory: ["authentication = none", ...lines] })).stderr).toContain(
    "First: howdah deploy down",
  );
});

test("a second up changes nothing, and a fourth host joins with no restart of the others", async () => {
  const before = await pids();
  expect((await succeeded(deploy("up"))).stdout).toContain("Nothing had to change.");
  lines = four;
  await succeeded(deploy("up"));
  expect(await pids()).toEqual(before);
  const report = await on("desk", "echo fresh | hdfs dfs -put - fresh; hdfs fsck /user/hadoop/fresh -racks");
  expect(report).toContain("/far/");
  expect(await on("four", "find disk -name 'blk_*' ! -name '*.meta' -exec cat {} +")).toContain("fresh");
});

test("an upgrade with new settings rolls through under a running write, and can be taken back", {
  tags: "long",
}, async () => {
  const next = join(hosts.scratch, "next");
  for (const entry of ["bin", "dist", "protos"])
    cpSync(join(repository, entry), join(next, entry), { recursive: true });
  symlinkSync(join(repository, "node_modules"), join(next, "node_modules"));
  const manifest = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
  writeFileSync(join(next, "package.json"), JSON.stringify({ ...manifest, version: "99.0.0" }));

  const [program, ...args] = hosts.sshCommand("hadoop@desk", withCommands("hdfs dfs -put -d - stream"));
  const writer = spawn(program, args);
  const written = Promise.all([once(writer, "close"), text(writer.stderr)]);
  const hash = createHash("sha256");
  let isOver = false;
  const feeding = (async () => {
    for (let piece = 0; !isOver; piece++) {
      const bytes = noise(2 ** 19, piece);
      hash.update(bytes);
      await Promise.all([new Promise((sent) => writer.stdin.write(bytes, sent)), pause(200)]);
    }
    writer.stdin.end();
  })();
  await until("the write has begun", async () => (await on("one", "hdfs dfs -ls")).includes("stream"));

  const before = (await pids()).join("").split("\n");
  const upgrade = await deploy("up", {
    inventory: [...four, "dfs.replication = 2"],
    script: join(next, "bin/howdah.js"),
  });
  isOver = true;
  await feeding;
  expect(upgrade).toMatchObject({ code: 0 });
  expect(await written).toMatchObject([[0, null], expect.any(String)]);
  expect(
    (await pids())
      .join("")
      .split("\n")
      .filter((pid, index) => pid && pid === before[index]),
  ).toEqual([]);
  expect((await succeeded(deploy("status"))).stdout.match(/ 99\.0\.0-/g)).toHaveLength(14 + 2 + 1);
  expect(await on("desk", "hdfs dfs -cat stream | sha256sum")).toContain(hash.digest("hex"));
  const probe = "howdah --version; echo | hdfs dfs -put -f - probe; hdfs dfs -ls probe";
  expect(await on("desk", probe)).toMatch(/^99\.0\.0\n\S+ +2 /);

  await succeeded(deploy("rollback"));
  expect((await succeeded(deploy("status"))).stdout).not.toMatch(/99\.0\.0|not restarted/);
  expect(await on("desk", probe)).toMatch(RegExp(`^${manifest.version}\\n\\S+ +3 `));
});

test("a change that stops a daemon from starting is undone", async () => {
  const inventory = four.map((line) =>
    line.startsWith("four") ? `${line} dfs.datanode.failed.volumes.tolerated=5` : line,
  );
  const { code, stderr } = await deploy("up", { inventory });
  expect(stderr).toContain("one data directory must be left");
  expect([code, stderr.trimEnd().split("\n").at(-1)]).toEqual([
    1,
    "howdah: The change has failed, and has been undone.",
  ]);
  await succeeded(deploy("status"));
});

test("a host leaves only once its blocks are elsewhere, and no disk is dropped unawares", async () => {
  await on("four", "echo precious | hdfs dfs -D dfs.replication=1 -put - single");
  expect(await on("four", "hdfs fsck /user/hadoop/single -locations")).toContain("four");
  const otherDisk = await deploy("up", { inventory: [...three, "four worker"] });
  expect(otherDisk.stderr).toContain("four has blocks in /srv/hadoop/disk/dfs/data, which it would no longer use");

  lines = [...three, "desk client"];
  expect((await succeeded(deploy("up"))).stdout).toContain("four has left.");
  expect(await on("four", "ls howdah-main/run")).not.toContain(".pid");
  expect(await on("desk", "hdfs dfs -cat single; hdfs dfs -rm single > /dev/null")).toBe("precious\n");
});

test("a master's host that is lost is replaced by editing its line, and its user gives up what only it had", {
  tags: "long",
}, async () => {
  await on("one", "echo doomed | hdfs dfs -D dfs.replication=1 -put - doomed");
  await hosts.powerOff("one");
  expect((await deploy("up")).stderr).toContain("Error on one: ssh hadoop@one fails");
  lines = lines.map((line) => line.replace(/^one (.*) worker/, "four $1"));
  const replacing = succeeded(deploy("up"));
  // The new one misses it first if the image that it fetches has the file, and otherwise the old one, at its restart.
  await until("a NameNode misses the block", async () => {
    const { stdout } = await deploy("status");
    return / namenode .* not ready.*reported [1-9]\d* of \d+ blocks.*-safemode leave/.test(stdout);
  });
  await on("desk", "hdfs dfsadmin -safemode leave; hdfs dfs -rm doomed");
  await replacing;
  expect((await succeeded(deploy("status"))).stdout).toMatch(/four +namenode .* ready/);
  await succeeded(deploy("down"));
  expect((await deploy("status")).stdout).not.toContain("ready");

  await succeeded(deploy("up"));
  expect(await on("desk", "howdah job wordcount fresh again 2> /dev/null; hdfs dfs -cat 'again/part-*'")).toBe(
    "fresh\t1\n",
  );
});
