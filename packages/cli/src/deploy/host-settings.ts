/** The settings that follow from an inventory, for one host. */
import { posix } from "node:path";
import { Configuration, isSecure, type Property, settings, stockFailover } from "@howdah/config";
import { HowdahError, type Role } from "@howdah/platform";
import { type Inventory, type InventoryHost, withRole } from "./inventory";

type Values = Record<string, string | number | boolean>;

const everywhere = "0.0.0.0";

/** The port of a gateway on a host, where the usual ones may be a master's. It is meant for an ssh tunnel. */
const gatewayPort = 8029;

/** @param root The deployment's directory on that host. */
export function settingsOfHost(inventory: Inventory, host: InventoryHost, root: string): Configuration {
  const onDisks = (directory: string): string => host.disks.map((disk) => posix.join(disk, directory)).join();
  const fixed = {
    ...locations(inventory),
    ...(inventory.authentication === "none"
      ? { [settings.authentication.name]: "simple", [settings.trustsNetwork.name]: true }
      : {
          [settings.authentication.name]: inventory.authentication,
          [settings.securityDirectory.name]: posix.join(root, "security"),
        }),
    [settings.workerName.name]: host.name,
    ...(host.rack && { [settings.workerRack.name]: host.rack }),
    ...(host.disks.length > 0 && { [settings.dataDirectories.name]: onDisks("dfs/data") }),
  };
  const given = [...inventory.properties, ...host.properties];
  refuseOverrides(given, fixed);
  const usual: Values = {
    [settings.tmpDirectory.name]: posix.join(root, "data"),
    ...(host.disks.length > 0 && {
      [settings.localDirectories.name]: onDisks("nm-local-dir"),
      [settings.toleratedVolumeFailures.name]: -1,
    }),
    // A host's own name may stand for its loopback address, as Debian has it.
    [settings.nameNodeBindHost.name]: everywhere,
    [settings.resourceManagerBindHost.name]: everywhere,
    [settings.historyBindHost.name]: everywhere,
    [settings.dataNodeAddress.name]: `${everywhere}:9866`,
    [settings.dataNodeRpcAddress.name]: `${everywhere}:9867`,
    [settings.nodeManagerAddress.name]: `${everywhere}:8041`,
    [settings.dataNodeHostName.name]: host.name,
    [settings.nodeManagerHostName.name]: host.name,
    [settings.gatewayPorts.name]: gatewayPort,
    // That of HttpFS, since 9870 may be a NameNode's.
    [settings.gatewayWebPort.name]: 14000,
    [settings.writesWithoutSpare.name]: true,
    ...(withRole(inventory.hosts, "namenode").length > 1 && stockFailover(inventory.name)),
    ...ownIds(inventory, host),
  };
  return new Configuration([], process.env).withValues({ ...usual, ...fixed }, "howdah deploy").with(given);
}

function locations({ name, hosts }: Inventory): Values {
  const namesOf = (role: Role): string[] => withRole(hosts, role).map((host) => host.name);
  const [nameNodes, resourceManagers, [history]] = [
    namesOf("namenode"),
    namesOf("resourcemanager"),
    namesOf("historyserver"),
  ];
  const idsOf = (prefix: string, names: string[]): string => names.map((_, index) => `${prefix}${index + 1}`).join();
  const each = (prefix: string, values: string[]): Values =>
    Object.fromEntries(values.map((value, index) => [`${prefix}${index + 1}`, value]));
  const journalNodes = namesOf("journalnode").map((host) => `${host}:8485`);
  const hdfs =
    nameNodes.length === 1
      ? { [settings.defaultFs.name]: `hdfs://${nameNodes[0]}:8020` }
      : {
          [settings.defaultFs.name]: `hdfs://${name}`,
          [settings.nameServices.name]: name,
          [`${settings.nameNodeIds.name}.${name}`]: idsOf("nn", nameNodes),
          ...each(
            `${settings.nameNodeAddress.name}.${name}.nn`,
            nameNodes.map((host) => `${host}:8020`),
          ),
          [settings.sharedEdits.name]: `qjournal://${journalNodes.join(";")}/${name}`,
          [settings.journalNodeAddress.name]: `${everywhere}:8485`,
        };
  const yarn =
    resourceManagers.length > 1
      ? {
          [settings.hasStandbyResourceManager.name]: true,
          [settings.resourceManagerIds.name]: idsOf("rm", resourceManagers),
          ...each(`${settings.resourceManagerHost.name}.rm`, resourceManagers),
        }
      : resourceManagers[0]
        ? { [settings.resourceManagerHost.name]: resourceManagers[0] }
        : { [settings.framework.name]: "local" };
  return { ...hdfs, ...yarn, ...(history && { [settings.historyAddress.name]: `${history}:10020` }) };
}

function ownIds({ hosts }: Inventory, host: InventoryHost): Values {
  const idOf = (role: Role, prefix: string, setting: { name: string }): Values => {
    const masters = withRole(hosts, role);
    return masters.length > 1 && masters.includes(host)
      ? { [setting.name]: `${prefix}${masters.indexOf(host) + 1}` }
      : {};
  };
  return {
    ...idOf("namenode", "nn", settings.nameNodeId),
    ...idOf("resourcemanager", "rm", settings.resourceManagerId),
  };
}

function refuseOverrides(given: Property[], fixed: Values): void {
  const taken = Configuration.of(fixed);
  const clash = given.find(({ name }) => taken.isSet(name));
  if (clash)
    throw new HowdahError(
      "badSetting",
      `${clash.source}: ${clash.name} follows from the inventory's other lines, and cannot be set.`,
    );
}

/** Its NodeManager, if it has one, must then be root. */
export function confines(config: Configuration): boolean {
  return isSecure(config) && config.get(settings.confines);
}
