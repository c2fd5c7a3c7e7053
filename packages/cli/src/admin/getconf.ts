import { currentUser } from "@howdah/api/environment";
import {
  type Configuration,
  defaultFileSystem,
  federation,
  findSetting,
  isSecure,
  journalNodes,
  settings,
  valueTypes,
} from "@howdah/config";
import { type Address, formatAddress, HowdahError } from "@howdah/platform";
import { commandSettings } from "../command-settings";
import { withPolicy } from "../security/connection";
import { type Action, parseOptions, soleOperand, type Tool, toolOf } from "./tool";

function settingNamed(config: Configuration, name: string): string {
  const value = config.text(name);
  // Scripts calculate with Hadoop's defaults, which are in bytes.
  const [bytes, setting] = [valueTypes.size.parse(value ?? ""), findSetting(name)];
  if (bytes && setting && !config.isSet(name) && config.get(setting) === bytes) return String(bytes);
  if (value !== undefined && (value || config.isSet(name))) return value;
  throw new HowdahError("notFound", `Configuration ${name} is missing.`);
}

const printing = (about: string, textOf: (config: Configuration) => string): Action<Configuration> => ({
  operands: "",
  about,
  async run(config, args) {
    parseOptions(args, {});
    console.log(textOf(config));
  },
});

const hostsOf = (addresses: Address[]): string => addresses.map(({ host }) => host).join(" ");
const nameNodesOf = (config: Configuration): Address[] =>
  federation(config).flatMap(({ masters }) => masters.map(({ address }) => address));

export const getConf = toolOf<Configuration>(
  {
    "-namenodes": printing("Print the hosts of the NameNodes.", (config) => hostsOf(nameNodesOf(config))),
    "-nnRpcAddresses": printing("Print their addresses.", (config) =>
      nameNodesOf(config).map(formatAddress).join("\n"),
    ),
    "-secondaryNameNodes": printing("Print the host of the SecondaryNameNode.", (config) =>
      hostsOf([config.get(settings.secondaryAddress)]),
    ),
    "-journalNodes": printing("Print the hosts of the JournalNodes.", (config) => hostsOf(journalNodes(config))),
    "-includeFile": printing("Print the path of the include file.", (config) =>
      settingNamed(config, settings.includedDataNodes.name),
    ),
    "-excludeFile": printing("Print the path of the exclude file.", (config) =>
      settingNamed(config, settings.excludedDataNodes.name),
    ),
    "-confKey": {
      operands: "<key>",
      about: "Print a setting, as this machine's files have it.",
      run: async (config, args) =>
        console.log(settingNamed(config, soleOperand(args, "-confKey needs the name of a setting"))),
    },
  },
  (config) => config,
);

async function groupsOf(config: Configuration, user: string): Promise<string[]> {
  if (!isSecure(config)) return new Map(config.get(settings.staticGroups)).get(user) ?? [];
  const peer = { role: "NameNode", address: defaultFileSystem(config).addresses };
  return (await withPolicy(config, peer, (policy) => policy.getGroups({ user }))).names;
}

export const groups: Tool = {
  forms: [
    [
      "[<user>...]",
      `Print the groups of users: as a secure NameNode sees them, or else from ${settings.staticGroups.name}.`,
    ],
  ],
  failureExitCode: 1,
  async run(args, assignments) {
    const { operands } = parseOptions(args, { maxOperands: Number.POSITIVE_INFINITY });
    const { config } = await commandSettings(assignments);
    for (const user of operands.length > 0 ? operands : [currentUser(config)])
      console.log([user, ":", ...(await groupsOf(config, user))].join(" "));
    return 0;
  },
};
