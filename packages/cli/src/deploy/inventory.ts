/** The file that describes a deployment. A line is `NAME = VALUE`, or a host with its roles and its own `NAME=VALUE`s. */
import { Configuration, isHostName, meaningfulLines, type Property } from "@howdah/config";
import { HowdahError, type Role, roles } from "@howdah/platform";
import { closest } from "fastest-levenshtein";
import { splitOptions } from "../ssh";

/** What the hosts remember of each other, so that one whose line is gone can still be found. */
export interface Member {
  name: string;
  /** As ssh takes it. */
  destination: string;
  roles: Role[];
}

export interface InventoryHost extends Member {
  rack: string | undefined;
  disks: string[];
  properties: Property[];
}

export interface Inventory {
  name: string;
  /** On each host. A relative one starts at the user's home. */
  directory: string;
  node: string;
  authentication: string;
  sshOptions: string[];
  properties: Property[];
  hosts: InventoryHost[];
}

const roleWords: Record<string, Role[]> = {
  ...Object.fromEntries(roles.map((role) => [role, [role]])),
  master: ["namenode", "resourcemanager"],
  worker: ["datanode", "nodemanager"],
  client: [],
};

const path = /^(~\/)?[\w./+@-]+$/;
const anything = /^/;

/** Each with what it may be, and the words for that. */
const clusterOptions = {
  name: [/^[a-z][a-z\d-]*$/i, "a name of letters, digits and -"],
  authentication: [/^(certificate|kerberos|none)$/i, "certificate, kerberos or none"],
  user: [/^\w[\w.-]*$/, "the name of an account"],
  directory: [path, "a path without spaces"],
  node: [/^[\w./+@-]+$/, "a path without spaces"],
  "ssh-options": [anything, ""],
} as const;

const hostOptions = {
  rack: [/^\/?[\w.-]+(\/[\w.-]+)*$/, "a name such as /rack-1"],
  disks: [/^\/[\w./+@-]+(,\/[\w./+@-]+)*,?$/, "absolute paths without spaces, with commas between them"],
  ssh: [/^\w[\w.@:-]*$/, "HOST, USER@HOST or USER@HOST:PORT"],
} as const;

type Refuse = (problem: string) => never;

/** The options and settings of the cluster, or of one host. */
class Assignments<Option extends string> {
  readonly options: Partial<Record<Option, string>> = {};
  readonly properties: Property[] = [];

  constructor(private readonly known: Record<Option, readonly [RegExp, string]>) {}

  add(given: string, value: string, source: string, refuse: Refuse): void {
    if (given.includes(".")) return void this.properties.push({ name: given, value, source });
    const [name, names] = [given.toLowerCase() as Option, Object.keys(this.known)];
    if (!names.includes(name)) refuse(`"${given}" is neither a setting nor one of ${names.join(", ")}.`);
    const [pattern, allowed] = this.known[name];
    if (name in this.options) refuse(`${name} is given twice.`);
    if (!pattern.test(value)) refuse(`${name} is "${value}", but it must be ${allowed}.`);
    this.options[name] = value;
  }
}

export function parseInventory(bytes: Buffer, file: string): Inventory {
  const cluster = new Assignments(clusterOptions);
  const hosts: (Omit<InventoryHost, "destination"> & { ssh?: string })[] = [];
  for (const { number, text } of meaningfulLines(bytes, file)) {
    const source = `${file}, line ${number}`;
    const refuse: Refuse = (problem) => fail(`${source}: ${problem}`);
    const [, name, value = ""] = /^([^\s=]+)\s*=\s*(.*)$/.exec(text) ?? [];
    if (name !== undefined) cluster.add(name, value, source, refuse);
    else {
      const host = parseHost(text, source, refuse);
      if (hosts.some((earlier) => earlier.name === host.name))
        refuse(`${host.name} is listed twice. Give it all its roles on one line.`);
      hosts.push(host);
    }
  }
  const { options, properties } = cluster;
  const name = options.name?.toLowerCase() ?? "main";
  const inventory: Inventory = {
    name,
    directory: (options.directory ?? `howdah-${name}`).replace(/^~\//, ""),
    node: options.node ?? "node",
    authentication: options.authentication?.toLowerCase() ?? "certificate",
    sshOptions: splitOptions(options["ssh-options"]),
    properties,
    hosts: hosts.map(({ ssh, ...host }) => ({ ...host, destination: destinationOf(ssh ?? host.name, options.user) })),
  };
  completeRoles(inventory.hosts, (problem) => fail(`${file}: ${problem}`));
  // Only to refuse a bad value before any host is asked.
  for (const host of hosts) new Configuration([...properties, ...host.properties], process.env);
  return inventory;
}

function destinationOf(address: string, user: string | undefined): string {
  const destination = user && !address.includes("@") ? `${user}@${address}` : address;
  // ssh takes a port only in a URI.
  return /^[^:]+:\d+$/.test(destination) ? `ssh://${destination}` : destination;
}

function parseHost(
  text: string,
  source: string,
  refuse: Refuse,
): Omit<InventoryHost, "destination"> & { ssh?: string } {
  const [name = "", ...words] = text
    .replace(/\s*=\s*/g, "=")
    .replace(/,\s+(?=\/)/g, ",")
    .split(/\s+/);
  if (!isHostName(name))
    refuse(`"${name}" is not a host's name. A line is NAME = VALUE, or a host and then its roles.`);
  const [own, given] = [new Assignments(hostOptions), [] as string[]];
  for (const word of words) {
    const [, option, value = ""] = /^([^=]+)=(.*)$/.exec(word) ?? [];
    if (option !== undefined) own.add(option, value, source, refuse);
    else given.push(...word.toLowerCase().split(",").filter(Boolean));
  }
  const known = Object.keys(roleWords);
  const stranger = given.find((word) => !known.includes(word));
  if (stranger) refuse(`"${stranger}" is not a role. Did you mean ${closest(stranger, known)}?`);
  if (given.length === 0) refuse(`${name} has no role. Give it some of ${known.join(", ")}.`);

  const { rack, disks, ssh } = own.options;
  const hostRoles = roles.filter((role) => given.some((word) => roleWords[word]?.includes(role)));
  const isWorker = hostRoles.includes("datanode") || hostRoles.includes("nodemanager");
  if (disks && !isWorker) refuse(`Only a worker has disks. For a NameNode's, set dfs.namenode.name.dir.`);
  return {
    name: name.toLowerCase(),
    ssh,
    roles: hostRoles,
    rack: rack?.replace(/^\/?/, "/"),
    disks: disks?.split(",").filter(Boolean) ?? [],
    properties: own.properties,
  };
}

export function withRole<Host extends Member>(hosts: Host[], role: Role): Host[] {
  return hosts.filter((host) => host.roles.includes(role));
}

/** Refuses what could not work, and adds what no cluster should be without. */
function completeRoles(hosts: InventoryHost[], refuse: Refuse): void {
  const count = (role: Role): number => withRole(hosts, role).length;
  const [nameNode, standby] = withRole(hosts, "namenode");
  if (!nameNode) refuse("One host must be a master, or a namenode.");
  if (count("datanode") === 0) refuse("One host must be a worker, or a datanode.");
  if (count("nodemanager") > 0 !== count("resourcemanager") > 0)
    refuse("A resourcemanager and nodemanagers need each other. For HDFS alone, use the roles namenode and datanode.");
  if (standby && (count("journalnode") < 3 || count("journalnode") % 2 === 0))
    refuse(`Several NameNodes need three or five journalnodes, not ${count("journalnode")}.`);
  if (!standby && (count("journalnode") > 0 || count("resourcemanager") > 1))
    refuse("Journalnodes, and a second resourcemanager, need a second namenode.");
  if (count("secondarynamenode") > (standby ? 0 : 1))
    refuse("Only a lone NameNode has a secondarynamenode, and only one.");
  if (count("historyserver") > 1) refuse("A cluster has one historyserver.");

  // Without one, the edit log would grow for ever, and so would what jobs leave behind.
  if (!standby && count("secondarynamenode") === 0) nameNode.roles.push("secondarynamenode");
  if (count("historyserver") === 0) withRole(hosts, "resourcemanager")[0]?.roles.push("historyserver");
}

function fail(message: string): never {
  throw new HowdahError("badSetting", message);
}
