import { type Address, formatAddress } from "@howdah/platform";
import type { Configuration } from "./configuration";
import { refuse } from "./refuse";
import type { Setting } from "./setting";
import { settings } from "./settings";

export interface MasterSettings {
  /** Empty for one that has no standby. */
  id: string;
  /** Where clients reach it. */
  address: Address;
  /** Where daemons and its administrator do. That is the same, unless it has a second port. */
  serviceAddress: Address;
  /** As it sees them. */
  config: Configuration;
}

function nameServiceAt(config: Configuration, { host }: Address): string | undefined {
  return config.get(settings.nameServices).find((name) => name.toLowerCase() === host.toLowerCase());
}

function internalNameServices(config: Configuration): string[] {
  const internal = config.get(settings.internalNameServices);
  return internal.length > 0 ? internal : config.get(settings.nameServices);
}

/** The one that is meant where none is named. */
export function ownNameService(config: Configuration): string | undefined {
  const id = config.get(settings.nameServiceId);
  if (!id) return nameServiceAt(config, config.get(settings.defaultFs)) ?? internalNameServices(config)[0];
  return (
    nameServiceAt(config, { host: id, port: 0 }) ??
    refuse(`${settings.nameServiceId.name} is ${id}, which ${settings.nameServices.name} does not list.`)
  );
}

/** The NameNodes of each of the cluster's namespaces. Its DataNodes serve them all. */
export function federation(config: Configuration): { nameService: string | undefined; masters: MasterSettings[] }[] {
  const all = internalNameServices(config);
  return (all.length > 0 ? all : [undefined]).map((nameService) => ({
    nameService,
    masters: nameNodes(config, nameService),
  }));
}

export function nameNodes(config: Configuration, nameService = ownNameService(config)): MasterSettings[] {
  if (nameService === undefined) {
    return [nameNodeAt(config.get(settings.nameNodeAddress) ?? config.get(settings.defaultFs), "", config)];
  }
  const ids = config.scoped(nameService).get(settings.nameNodeIds);
  const masters = (ids.length > 0 ? ids : [""]).map((id) => {
    const own = config.scoped(nameService, id);
    const name = [settings.nameNodeAddress.name, nameService, id].filter(Boolean).join(".");
    const other = id ? "" : `, or ${settings.nameNodeIds.name}.${nameService} must list several`;
    const address =
      own.get(settings.nameNodeAddress) ?? refuse(`${name} must say where that NameNode listens${other}.`);
    return nameNodeAt(address, id, own);
  });
  return distinct(masters, settings.nameNodeAddress, settings.nameNodeServiceAddress);
}

function nameNodeAt(address: Address, id: string, config: Configuration): MasterSettings {
  return { id, address, serviceAddress: config.get(settings.nameNodeServiceAddress) ?? address, config };
}

/** What clients mean by `fs.defaultFS`. */
export function defaultFileSystem(config: Configuration): { uri: string; addresses: Address[] } {
  const address = config.get(settings.defaultFs);
  if (address.isView)
    return { uri: `viewfs://${address.host}`, addresses: nameNodes(config).map((master) => master.address) };
  const nameService = nameServiceAt(config, address);
  return nameService === undefined
    ? { uri: `hdfs://${formatAddress(address)}`, addresses: [address] }
    : { uri: `hdfs://${nameService}`, addresses: nameNodes(config, nameService).map((master) => master.address) };
}

export function resourceManagers(config: Configuration): MasterSettings[] {
  const { hasStandbyResourceManager, resourceManagerIds, resourceManagerAddress, resourceManagerAdminAddress } =
    settings;
  const described = (id: string, own: Configuration): MasterSettings => {
    const address = own.get(resourceManagerAddress);
    return { id, address, serviceAddress: own.get(resourceManagerAdminAddress) ?? address, config: own };
  };
  if (!config.get(hasStandbyResourceManager)) return [described("", config)];
  const ids = config.get(resourceManagerIds);
  if (ids.length < 2) refuse(`${hasStandbyResourceManager.name} needs two or more in ${resourceManagerIds.name}.`);
  const masters = ids.map((id) => described(id, config.scoped(id)));
  return distinct(masters, resourceManagerAddress, resourceManagerAdminAddress);
}

export function secondPortOf({ address, serviceAddress }: MasterSettings): Address | undefined {
  return formatAddress(serviceAddress) === formatAddress(address) ? undefined : serviceAddress;
}

/** One of the three ports, of each ResourceManager. */
export function resourceManagerAddresses(config: Configuration, port: Setting<Address>): Address[] {
  return resourceManagers(config).map((master) => master.config.get(port));
}

export function journalNodes(config: Configuration): Address[] {
  const all = federation(config).flatMap(
    ({ nameService = "" }) => config.scoped(nameService).get(settings.sharedEdits)?.nodes ?? [],
  );
  return [...new Map(all.map((node) => [formatAddress(node), node])).values()];
}

/** The settings by which this process reaches the masters, spelled out. */
export function masterLocations(config: Configuration): Record<string, string> {
  const { defaultFs, nameServices, hasStandbyResourceManager, resourceManagerIds } = settings;
  const general = [defaultFs, nameServices, hasStandbyResourceManager, resourceManagerIds].map(({ name }) => name);
  const ofHdfs = config.properties
    .map(({ name }) => name)
    .filter((name) => /^(dfs\.(ha\.namenodes|namenode\.rpc-address)|fs\.viewfs\.mounttable)\./i.test(name));
  const ofYarn = resourceManagers(config).flatMap(({ id, config: own }) =>
    [settings.resourceManagerAddress, settings.schedulerAddress].map(({ name }) => [
      id ? `${name}.${id}` : name,
      own.text(name),
    ]),
  );
  return Object.fromEntries([...[...general, ...ofHdfs].map((name) => [name, config.text(name)]), ...ofYarn]);
}

function distinct(
  masters: MasterSettings[],
  forClients: Setting<unknown>,
  forService: Setting<unknown>,
): MasterSettings[] {
  const isShared = (port: "address" | "serviceAddress"): boolean =>
    new Set(masters.map((master) => formatAddress(master[port]))).size < masters.length;
  const shared = isShared("address") ? forClients : isShared("serviceAddress") && forService;
  return shared
    ? refuse(`${masters.map(({ id }) => id).join(" and ")} must each have their own ${shared.name}.`)
    : masters;
}
