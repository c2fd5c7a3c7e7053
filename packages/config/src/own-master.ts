/** Which of the masters this process is, and what it needs to take turns with the others. */

import { hostname, networkInterfaces } from "node:os";
import { type Address, formatAddress } from "@howdah/platform";
import type { Configuration } from "./configuration";
import { federation, type MasterSettings, nameNodes, ownNameService, resourceManagers } from "./masters";
import { refuse } from "./refuse";
import type { Setting } from "./setting";
import { settings } from "./settings";

/** What a master needs to take turns with others. */
export interface HaSettings {
  /** Such as "NameNode nn1". */
  title: string;
  isFirst: boolean;
  peers: Address[];
  journal: { nodes: Address[]; name: string };
  leaseMs: number;
  isAutomatic: boolean;
}

type OwnSettings = MasterSettings & { ha?: HaSettings };

export function ownNameNode(given: Configuration): OwnSettings {
  const masters = nameNodes(withOwnNameService(given));
  const own = findOwn(masters, given, settings.nameNodeId);
  if (masters.length > 1)
    return withHa(own, masters, "NameNode", sharedEdits(own.config), own.config.get(settings.failsOverNameNodes));
  if (!own.config.get(settings.sharedEdits)) return own;
  return refuse(
    `${settings.sharedEdits.name} needs two or more NameNodes in ${settings.nameNodeIds.name}.NAMESERVICE.`,
  );
}

export function ownResourceManager(given: Configuration): OwnSettings {
  const masters = resourceManagers(given);
  const own = findOwn(masters, given, settings.resourceManagerId);
  if (masters.length === 1) return own;
  const { nodes } = sharedEdits(given.scoped(ownNameService(given) ?? ""));
  const journal = { nodes, name: `yarn-${given.get(settings.yarnClusterId)}` };
  return withHa(own, masters, "ResourceManager", journal, given.get(settings.failsOverResourceManagers));
}

/** What a NameNode serves, whatever the default of clients is. */
export function ownFileSystemUri(given: Configuration): string {
  const config = withOwnNameService(given);
  return `hdfs://${ownNameService(config) ?? formatAddress((nameNodes(config)[0] as MasterSettings).address)}`;
}

/** In a federation, a NameNode's settings must say which namespace is its own. */
function withOwnNameService(config: Configuration): Configuration {
  const [all, { name }] = [federation(config), settings.nameServiceId];
  if (all.length === 1 || config.isSet(name)) return config;
  const [own, another] = all.filter(({ masters }) => masters.some(({ address }) => isThisMachine(address.host)));
  if (own?.nameService && !another) return config.withValues({ [name]: own.nameService }, "its address");
  return refuse(
    `The addresses do not tell which namespace this is. Set ${name} to ${all.map(({ nameService }) => nameService).join(" or ")}.`,
  );
}

function findOwn(masters: MasterSettings[], config: Configuration, idSetting: Setting<string | null>): MasterSettings {
  const given = config.get(idSetting);
  const [own, another] = masters.filter(({ id, address }) =>
    given ? id.toLowerCase() === given.toLowerCase() : masters.length === 1 || isThisMachine(address.host),
  );
  if (own && !another) return own;
  if (masters.length === 1) return refuse(`${idSetting.name} is ${given}, but no masters with ids are set up.`);
  const problem = given ? `${idSetting.name} is ${given}` : "The addresses do not tell which master this is";
  return refuse(`${problem}. Set ${idSetting.name} to ${masters.map(({ id }) => id).join(" or ")}.`);
}

function withHa(
  own: MasterSettings,
  masters: MasterSettings[],
  role: string,
  journal: HaSettings["journal"],
  isAutomatic: boolean,
): OwnSettings {
  const peers = masters.filter((master) => master !== own).map(({ serviceAddress }) => serviceAddress);
  const leaseMs = own.config.get(settings.leaseMs);
  const ha = { title: `${role} ${own.id}`, isFirst: own === masters[0], peers, journal, leaseMs, isAutomatic };
  return { ...own, ha };
}

function sharedEdits(config: Configuration): HaSettings["journal"] {
  const { name } = settings.sharedEdits;
  return (
    config.get(settings.sharedEdits) ?? refuse(`A master with a standby needs JournalNodes. Name them in ${name}.`)
  );
}

export function isThisMachine(host: string): boolean {
  const short = (name: string): string => name.toLowerCase().replace(/\.[a-z].*/, "");
  const addresses = Object.values(networkInterfaces()).flatMap((all = []) => all.map(({ address }) => address));
  return ["localhost", hostname(), ...addresses].map(short).includes(short(host));
}
