/** `hdfs haadmin`, and the same commands of `yarn rmadmin`. */
import { type MasterSettings, nameNodes, settings } from "@howdah/config";
import { formatAddress, HowdahError, messageOf, unless } from "@howdah/platform";
import { commandSettings } from "../command-settings";
import { activeIds, type MasterRole, masterStateOf, mastersOf, withMaster } from "../masters";
import { warn } from "../output";
import { findName, UsageError, usageExitCode } from "../usage";
import { parseOptions, type Tool } from "./tool";

interface Invocation {
  role: MasterRole;
  all: MasterSettings[];
  /** Those that the operands name. */
  named: [MasterSettings, MasterSettings];
  flags: Set<string>;
}

interface HaCommand {
  operands: string[];
  flags?: string[];
  about: string;
  run(invocation: Invocation): Promise<void>;
}

const commands: Record<string, HaCommand> = {
  "-getServiceState": {
    operands: ["<id>"],
    about: "Print active or standby.",
    run: async ({ role, named }) => console.log(await wordFor(role, named[0])),
  },
  "-getAllServiceState": {
    operands: [],
    about: "The same, for each.",
    async run({ role, all }) {
      const rows = all.map(async (master) => {
        const word = await wordFor(role, master).catch((error: unknown) => `Failed to connect: ${messageOf(error)}`);
        return `${formatAddress(master.serviceAddress).padEnd(50)} ${word.padEnd(10)} ${master.id}`;
      });
      console.log((await Promise.all(rows)).join("\n"));
    },
  },
  "-checkHealth": {
    operands: ["<id>"],
    about: "Succeed if it could serve as the active one, and otherwise say why not.",
    run: ({ role, named }) => requireHealthy(role, named[0]),
  },
  "-failover": {
    operands: ["<from>", "<to>"],
    flags: ["--forceactive", "--forcefence"],
    about: "Hand over from one to the other. --forceactive skips the health check. The first is always fenced.",
    async run({ role, all, named: [from, to], flags }) {
      if (from === to) throw new HowdahError("invalidArgument", `A failover needs two, but both are ${to.id}.`);
      if (!flags.has("--forceactive")) await requireHealthy(role, to);
      await handOver(role, all, to);
      console.log(`Failover to ${role} at ${formatAddress(to.serviceAddress)} successful`);
    },
  },
  "-transitionToActive": {
    operands: ["<id>"],
    flags: ["--forceactive", "--forcemanual"],
    about: "Make it the active one. Without --forceactive, no other may be.",
    async run({ role, all, named: [to], flags }) {
      const rival = (await activeIds(role, all)).find((id) => id !== to.id);
      if (rival && !flags.has("--forceactive"))
        throw new HowdahError("inUse", `Node ${rival} is already active. To hand over: -failover ${rival} ${to.id}`);
      await handOver(role, all, to);
    },
  },
  "-transitionToStandby": {
    operands: ["<id>"],
    flags: ["--forcemanual"],
    about: "Make it a standby. With automatic failover, another takes over.",
    run: async ({ role, named }) => void (await withMaster(role, named[0], (master) => master.becomeStandby({}))),
  },
};

export function haAdmin(role: MasterRole): Tool {
  const valued = role === "NameNode" ? ["-ns"] : [];
  return {
    forms: Object.entries(commands).map(([name, { operands, flags = [], about }]) => [
      [
        ...valued.map((option) => `[${option} NAMESERVICE]`),
        name,
        ...flags.map((flag) => `[${flag}]`),
        ...operands,
      ].join(" "),
      about,
    ]),
    failureExitCode: usageExitCode,
    async run(args, assignments) {
      const name = args.map((word) => findName(Object.keys(commands), word)).find(Boolean) ?? "";
      const command = commands[name];
      if (!command) throw new UsageError(args[0] ? `${args[0]}: Unknown command` : "Name a command");
      const syntax = { flags: [name, ...(command.flags ?? [])], valued, maxOperands: command.operands.length };
      const { flags, values, operands } = parseOptions(args, syntax);
      if (operands.length < command.operands.length)
        throw new UsageError(`${name} needs ${command.operands.join(" ")}`);
      if (flags.has("--forcemanual"))
        warn("--forcemanual is not needed: a transition is safe beside automatic failover.");

      const { config } = await commandSettings(assignments);
      const nameService = values["-ns"] && choose("nameservice", config.get(settings.nameServices), values["-ns"]);
      const all = nameService ? nameNodes(config, nameService) : mastersOf(role, config);
      if (all.length < 2) {
        const needs =
          role === "NameNode" ? "dfs.nameservices and dfs.ha.namenodes.NAMESERVICE" : "yarn.resourcemanager.ha.enabled";
        const cure = `It takes ${needs}, which a local cluster gets from: howdah cluster start --ha`;
        const caveat = "Through a gateway, a pair looks like one: run this inside the cluster.";
        throw new HowdahError("badSetting", `HA is not enabled for this ${role}. ${cure}\n${caveat}`);
      }
      const ids = all.map(({ id }) => id);
      const named = operands.map((word) => all[ids.indexOf(choose(role, ids, word))]);
      await command.run({ role, all, named: named as Invocation["named"], flags });
      return 0;
    },
  };
}

function choose(kind: string, names: string[], word: string): string {
  const name = findName(names, word.trim());
  if (name) return name;
  throw new HowdahError("notFound", `No ${kind} is called ${word}. The settings have ${names.join(", ") || "none"}.`);
}

async function wordFor(role: MasterRole, master: MasterSettings): Promise<string> {
  return (await masterStateOf(role, master)).isActive ? "active" : "standby";
}

async function requireHealthy(role: MasterRole, master: MasterSettings): Promise<void> {
  const { problem } = await masterStateOf(role, master);
  if (problem)
    throw new HowdahError("ioFailure", `Health check failed: ${role} ${master.id} cannot serve: ${problem}.`);
}

/** All others stand back, so that none wins the race. One that does not answer loses its lease in time. */
async function handOver(role: MasterRole, all: MasterSettings[], to: MasterSettings): Promise<void> {
  await masterStateOf(role, to);
  const standBack = async (other: MasterSettings): Promise<void> => {
    await masterStateOf(role, other);
    await withMaster(role, other, (master) => master.becomeStandby({}));
  };
  await Promise.all(
    all.filter((other) => other !== to).map((other) => standBack(other).catch(unless("unreachable", "timedOut"))),
  );
  await withMaster(role, to, (master) => master.becomeActive({}));
}
