import { type Configuration, isSecure } from "@howdah/config";
import { HowdahError, isError, messageOf, parseAddress } from "@howdah/platform";
import { fetchSignedIn } from "@howdah/security/node";
import { UsageError } from "../usage";
import { type Action, parseOptions, toolOf } from "./tool";

const limitMs = 10_000;

const asking = (operandNames: string[], about: string): Action<Configuration> => ({
  operands: operandNames.join(" "),
  about,
  async run(config, args) {
    const { operands, values } = parseOptions(args, { valued: ["-protocol"], maxOperands: operandNames.length });
    const [address = "", log = "", level] = operands;
    if (operands.length < operandNames.length) throw new UsageError("Not enough arguments");
    if (!parseAddress(address)) throw new UsageError(`${address} is not the host and the web port of a daemon`);
    const protocol = isSecure(config) ? "https" : "http";
    if ((values["-protocol"] ?? protocol) !== protocol)
      throw new UsageError(`This cluster's only protocol is ${protocol}`);
    const url = `${protocol}://${address}/logLevel?${new URLSearchParams({ log, ...(level && { level }) })}`;
    console.log(`Connecting to ${url}`);
    const signal = AbortSignal.timeout(limitMs);
    const fetching = isSecure(config) ? fetchSignedIn(config, new URL(url), signal) : fetch(url, { signal });
    const response = await fetching.catch((error: Error) => {
      if (isError(error, "accessDenied")) throw error;
      throw new HowdahError(
        "unreachable",
        `Cannot reach ${address}: ${messageOf(error.cause ?? error)}. Is that a daemon's web port?`,
      );
    });
    const body = await response.text();
    if (!response.ok)
      throw new HowdahError("invalidArgument", /"message":"([^"]*)"/.exec(body)?.[1] ?? response.statusText);
    for (const [, line = ""] of body.matchAll(/^<!-- OUTPUT -->(.*)/gm)) console.log(line.replace(/<[^>]*>/g, ""));
  },
});

export const daemonLog = toolOf(
  {
    "-getlevel": asking(
      ["<host:port>", "<name>"],
      'Print the level of a daemon\'s log or, if the name has "audit" in it, of the audit log.',
    ),
    "-setlevel": asking(
      ["<host:port>", "<name>", "<level>"],
      "Change it until the daemon restarts. DEBUG adds each call that it serves.",
    ),
  },
  (config) => config,
);
