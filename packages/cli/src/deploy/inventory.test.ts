import { settings } from "@howdah/config";
import { expect, test } from "vitest";
import { checkSystem } from "./checks";
import { settingsOfHost } from "./host-settings";
import { parseInventory } from "./inventory";
import { RemoteHost } from "./remote-host";
import { checkMasters } from "./safeguards";

const parse = (...lines) => parseInventory(Buffer.from([...lines, "authentication = none"].join("\n")), "hosts");
const pair = ["a master journalnode", "b master journalnode", "c worker journalnode"];

test("a host's line gives its roles, its place and its own settings", () => {
  const inventory = parse(
    "user = ada",
    "dfs.replication = 2",
    "a master",
    "b worker rack=r2 disks=/x,/y dfs.replication=1 ssh=bob@10.0.0.2",
    "c client",
  );
  expect(inventory.hosts.map(({ destination, roles }) => [destination, ...roles].join(" "))).toEqual([
    "ada@a namenode resourcemanager secondarynamenode historyserver",
    "bob@10.0.0.2 datanode nodemanager",
    "ada@c",
  ]);
  const [a, b] = inventory.hosts.map((host) => settingsOfHost(inventory, host, "/home"));
  expect([a, b].map((config) => config.get(settings.replication))).toEqual([2, 1]);
  expect(b.get(settings.dataDirectories)).toEqual(["/x/dfs/data", "/y/dfs/data"]);
  expect([b.get(settings.workerRack), b.text("fs.defaultFS")]).toEqual(["/r2", "hdfs://a:8020"]);
});

test("ssh gets quoted options whole, and a port in a URI", () => {
  const { sshOptions, hosts } = parse(
    `ssh-options = -o ProxyCommand="nc %h %p" -i 'my key'`,
    "a master worker ssh=b@c:2222",
  );
  expect([...sshOptions, hosts[0].destination]).toEqual([
    "-o",
    "ProxyCommand=nc %h %p",
    "-i",
    "my key",
    "ssh://b@c:2222",
  ]);
});

test("a history server runs where it is placed", () => {
  const { hosts } = parse("a master", "b worker historyserver");
  expect(hosts.map(({ roles }) => roles.includes("historyserver"))).toEqual([false, true]);
});

test("a file as people save and type it means the same", () => {
  const typed =
    "\ufeffAuthentication=None\r\n\r\n  A\tMaster # the boss\r\nb  DataNode, nodemanager  Disks = /x, /y \r\n";
  expect(parseInventory(Buffer.from(typed), "hosts")).toEqual(parse("a master", "b worker disks=/x,/y"));
});

test.each([
  [["a master", "b wroker"], 'hosts, line 2: "wroker" is not a role. Did you mean worker?'],
  [["a master", "b"], "line 2: b has no role"],
  [["a master", "a worker"], "line 2: a is listed twice"],
  [["-oProxyCommand worker"], "is not a host's name"],
  [["usr = ada"], '"usr" is neither a setting nor one of name, authentication, user'],
  [["a master worker disks=data"], "it must be absolute paths"],
  [["a master disks=/x", "b worker"], "Only a worker has disks"],
  [["a master worker", "dfs.replication = many"], 'dfs.replication is "many" in hosts, line 2'],
  [["a worker"], "One host must be a master"],
  [["a namenode worker"], "A resourcemanager and nodemanagers need each other"],
  [["a master", "b master worker"], "need three or five journalnodes, not 0"],
])("%j is refused", (lines, complaint) => expect(() => parse(...lines)).toThrow(complaint));

test("a deployment is secure, unless its inventory opts out by name", () => {
  const authenticationOf = (line) => {
    const inventory = parseInventory(Buffer.from(`${line}\na master worker`), "hosts");
    return settingsOfHost(inventory, inventory.hosts[0], "/x").text("hadoop.security.authentication");
  };
  expect(["", "authentication = Kerberos", "authentication = none"].map(authenticationOf)).toEqual([
    "certificate",
    "kerberos",
    "simple",
  ]);
  expect(() => authenticationOf("hadoop.security.authentication = simple")).toThrow("cannot be set");
});

test.each(["fs.default.name", "dfs.datanode.data.dir"])("%s cannot contradict the hosts' lines", (name) => {
  const inventory = parse("a master worker disks=/x", `${name} = ${name.startsWith("fs") ? "hdfs://b" : "/y"}`);
  expect(() => settingsOfHost(inventory, inventory.hosts[0], "/home")).toThrow(`hosts, line 2: ${name} follows from`);
});

test.each([
  [pair, ["a master worker"], "that number cannot change"],
  [pair, ["a master journalnode", "b master", "d journalnode", "e worker journalnode"], "one journalnode at a time"],
  [["b master worker"], pair, "List b as the first namenode"],
])("going from %j to %j is refused", (before, after, complaint) => {
  expect(() => checkMasters(parse(...before).hosts, parse(...after).hosts)).toThrow(complaint);
});

test("a host's limits and kernel settings are each named with their cure", () => {
  const inventory = parse("a master worker");
  const fit = {
    root: "/h",
    user: "ada",
    platform: "linux-x64",
    entries: [],
    deployments: [],
    maxOpenFiles: 65536,
    hasSwap: true,
    swappiness: 1,
  };
  const findings = (facts) =>
    Object.values(checkSystem(new RemoteHost(inventory, inventory.hosts[0], { ...fit, ...facts }), "linux-x64"))
      .flat()
      .filter(Boolean);
  expect(findings({})).toEqual([]);
  expect(findings({ deployments: [{ name: "old", root: "/o" }] })).toEqual([
    "It also has the cluster old, in /o. main is a new one, with none of those files.",
  ]);
  expect(
    findings({ platform: "linux-arm64", entries: ["src"], maxOpenFiles: 1024, swappiness: 60, overcommit: 2 }),
  ).toEqual(
    ["/h holds src", "Install npm", "ada hard nofile 65536", "vm.swappiness=1", "vm.overcommit_memory=0"].map((cure) =>
      expect.stringContaining(cure),
    ),
  );
});
