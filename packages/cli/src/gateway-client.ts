/** A cluster that this machine reaches through its gateway. */
import { homedir } from "node:os";
import { join } from "node:path";
import { currentUser, nodeHost } from "@howdah/api/environment";
import { Configuration, settings, siteFilesOf } from "@howdah/config";
import { type Address, formatAddress, isError, replaceFile } from "@howdah/platform";
import { nodeDisk } from "@howdah/platform/node";
import { connect } from "@howdah/rpc";
import { Gateway, type GatewayState } from "@howdah/rpc/generated/gateway";

export function describeGateway(address: Address, config = new Configuration()): Promise<GatewayState> {
  const peer = {
    role: "gateway",
    address,
    advice:
      "Is the cluster up? For compose: docker compose up --wait. On VMs, the host needs the role gateway. " +
      "For another port: howdah env --gateway PORT.",
  };
  const options = { user: currentUser(config), timeoutMs: 10_000, patienceMs: 0 };
  const gateway = connect(nodeHost(config), { describe: Gateway.describe }, peer, options);
  return gateway.describe({}).finally(() => gateway.close());
}

/** Writes a client's site files, and gives their directory. */
export async function saveGatewaySettings(address: Address): Promise<string> {
  const secure = { [settings.authentication.name]: "certificate" };
  const clientSettings = await describeGateway(address).then(
    (state) => state.clientSettings,
    async (error: unknown) => {
      if (!isError(error, "accessDenied")) throw error;
      return { ...(await describeGateway(address, Configuration.of(secure))).clientSettings, ...secure };
    },
  );
  const everyMaster = formatAddress(address);
  const locations = {
    [settings.defaultFs.name]: `hdfs://${everyMaster}`,
    [settings.resourceManagerAddress.name]: everyMaster,
    [settings.historyAddress.name]: everyMaster,
  };
  const { properties } = Configuration.of({ ...clientSettings, ...locations }, "the gateway");
  const directory = join(homedir(), ".howdah", "gateways", everyMaster.replace(/[^\w.-]/g, "_"));
  await nodeDisk.makeDirectory(directory);
  for (const [name, xml] of siteFilesOf(properties))
    await replaceFile(nodeDisk, join(directory, name), [Buffer.from(xml)]);
  return directory;
}
