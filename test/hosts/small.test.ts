import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Configuration, formatSiteFile } from "@howdah/config";
import { afterEach, beforeEach, expect, test } from "vitest";
import { howdahScript, run, succeeded, until } from "../support/commands";
import { Hosts } from "../support/hosts";

let hosts: Hosts;

beforeEach(async () => {
  hosts = await Hosts.create(["boss", "left", "right"]);
});
afterEach(() => hosts?.destroy());

test("the textbook's site files and scripts run a cluster across hosts", async () => {
  const conf = join(hosts.scratch, "conf");
  const files = {
    "core-site.xml": {
      "fs.defaultFS": "hdfs://boss:9000",
      "hadoop.tmp.dir": "/srv/data",
      "howdah.security.trusted-network": true,
    },
    "yarn-site.xml": { "yarn.resourcemanager.hostname": "boss", "yarn.nodemanager.aux-services": "mapreduce_shuffle" },
    "mapred-site.xml": { "mapreduce.framework.name": "yarn", "mapreduce.job.ubertask.enable": false },
  };
  mkdirSync(conf);
  for (const [name, values] of Object.entries(files))
    writeFileSync(join(conf, name), formatSiteFile(Configuration.of(values).properties));
  writeFileSync(join(conf, "workers"), "\ufeff# the workers\r\nleft \r\n\r\nRIGHT\r\n");
  writeFileSync(join(conf, "hadoop-env.sh"), `export HADOOP_SSH_OPTS="${hosts.sshOptions.join(" ")}"\n`);
  const onBoss = (script) =>
    succeeded(
      hosts.ssh("root@boss", `set -e; eval "$(${process.execPath} ${howdahScript} env --conf ${conf})"; ${script}`),
    );

  const started = await onBoss("hdfs namenode -format; start-dfs.sh; start-yarn.sh");
  expect(started.stdout).toContain("Starting datanodes on [left right]");
  expect(started.stderr).toBe("");
  const counted = await onBoss(`echo to be or not to be | hdfs dfs -put - in
    hadoop jar hadoop-mapreduce-examples.jar wordcount -D mapreduce.job.reduces=2 in out
    hdfs dfs -cat 'out/part-*' | sort; hdfs dfsadmin -report | grep Live`);
  expect(counted.stdout).toBe("be\t2\nnot\t1\nor\t1\nto\t2\nLive datanodes (2):\n");
  expect((await onBoss("stop-all.sh")).stdout.match(/has stopped/g)).toHaveLength(7);
});

function deploy(command, ...lines) {
  const options = [`ssh-options = ${hosts.sshOptions.join(" ")}`, `node = ${hosts.node}`, "user = hadoop"];
  if (!lines[0].startsWith("authentication")) options.push("authentication = none");
  writeFileSync(join(hosts.scratch, "hosts.txt"), [...options, ...lines].join("\n"));
  return run(hosts.fromLaptop([process.execPath, howdahScript, "deploy", command, "hosts.txt"]));
}

test("a host that is renamed, or whose directory is moved, keeps its data", { tags: "long" }, async () => {
  await succeeded(deploy("up", "boss namenode", "left datanode"));
  await succeeded(hosts.ssh("hadoop@boss", "echo kept | howdah-main/bin/hdfs dfs -put - /tmp/note"));
  const renamed = ["10.77.0.11 namenode ssh=boss:22", "10.77.0.12 datanode"];
  expect((await succeeded(deploy("up", ...renamed))).stdout).not.toMatch(/Copying|has left/);
  expect((await succeeded(deploy("status", ...renamed))).stdout).not.toMatch(/boss|left/);

  expect((await deploy("down", "name = other", ...renamed)).stderr).toBe(
    "howdah: No host has a cluster other in howdah-other. They have main in /srv/hadoop/howdah-main.\n",
  );
  await succeeded(deploy("down", ...renamed));
  const moved = ["directory = ~/big", ...renamed];
  const [cure] = /mv -T .*/.exec((await deploy("up", ...moved)).stderr);
  for (const host of ["boss", "left"]) await succeeded(hosts.ssh(`hadoop@${host}`, cure));
  await succeeded(deploy("up", ...moved));
  expect((await hosts.ssh("hadoop@left", "big/bin/hdfs dfs -cat /tmp/note")).stdout).toBe("kept\n");
});

test("a deployment of HDFS alone is reached through a tunnel to its gateway, and later gets a standby", async () => {
  await succeeded(deploy("up", "boss namenode gateway", "left datanode"));
  const tunnelled = `ssh ${hosts.sshOptions.join(" ")} -M -S tunnel -f -N -L 8029:127.0.0.1:8029 hadoop@boss > /dev/null 2>&1
    trap 'ssh -S tunnel -O exit boss' EXIT
    echo kept | "$@" hdfs dfs -fs hdfs://127.0.0.1:8029 -put - /tmp/note`;
  await succeeded(run(hosts.fromLaptop(["sh", "-ec", tunnelled, "sh", process.execPath, howdahScript])));

  const moved = await deploy("up", "right namenode", "left datanode");
  expect(moved.stderr).toContain("left has blocks, but there is no file system in right:");
  const standby = ["boss namenode journalnode", "right namenode journalnode", "left datanode journalnode"];
  expect((await deploy("up", ...standby)).stderr).toContain("First: howdah deploy down");
  await succeeded(deploy("down", ...standby));
  await succeeded(deploy("up", ...standby));
  expect((await hosts.ssh("hadoop@right", "howdah-main/bin/hdfs dfs -cat /tmp/note")).stdout).toBe("kept\n");
  expect((await deploy("rollback", ...standby)).stderr).toContain("going back could lose data");
  expect((await deploy("up", ...standby, "dfs.journalnode.edits.dir = /srv/hadoop/empty")).stderr).toContain(
    "Run `down`, and move them to /srv/hadoop/empty first.",
  );
});

test("a deployment keeps its data when security is turned on, and off again", { tags: "long" }, async () => {
  const lines = ["boss master", "left worker"];
  const count = (name) =>
    `export PATH=howdah-main/bin:$PATH; howdah job wordcount note ${name}; hdfs dfs -cat '${name}/part-*'`;
  await succeeded(deploy("up", ...lines));
  await succeeded(hosts.ssh("hadoop@boss", "echo kept | howdah-main/bin/hdfs dfs -put - note"));
  for (const kind of ["certificate", "none"]) {
    await succeeded(deploy("down", ...lines));
    await succeeded(deploy("up", `authentication = ${kind}`, ...lines));
    expect((await succeeded(hosts.ssh("hadoop@boss", count(kind)))).stdout).toBe("kept\t1\n");
  }
});

test("a container outlasts a change of settings, and the user is told how to stop a host that was away", async () => {
  const lines = ["authentication = certificate", "boss master", "left worker", "right datanode"];
  const on = async (host, script) =>
    (await succeeded(hosts.ssh(`hadoop@${host}`, `export PATH=howdah-main/bin:$PATH; ${script}`))).stdout;
  expect((await succeeded(deploy("up", ...lines))).stderr).toContain("dfs.replication is 3, but");
  const waiting = "echo started >> /srv/marks/starts; until test -e /srv/marks/go; do sleep 0.1; done";
  await on("left", "sudo install -d -m 777 /srv/marks");
  const job = on("boss", `yarn distributedshell -shell_command '${waiting}'`);
  await until("the container runs", () => on("left", "ls /srv/marks"));

  const changed = await succeeded(deploy("up", ...lines, "dfs.replication = 1"));
  expect(changed.stdout).toContain("Restarting the nodemanager on left");
  await on("left", "touch /srv/marks/go");
  await job;
  expect(await on("left", "cat /srv/marks/starts")).toBe("started\n");

  await hosts.powerOff("right");
  const { stdout, stderr } = await succeeded(deploy("up", ...lines.slice(0, -1), "dfs.replication = 1"));
  expect(stderr).toContain("sudo systemctl disable --now howdah-main-datanode.service");
  expect(stdout).not.toMatch(/Nothing had to change|replication/);
});
