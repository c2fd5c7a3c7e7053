/** Speaking to each NameNode or ResourceManager by itself, whether it is active or not. */
import { currentUser, nodeHost } from "@howdah/api/environment";
import { type Configuration, type MasterSettings, nameNodes, resourceManagers, rpcOptions } from "@howdah/config";
import { withDeadline } from "@howdah/platform";
import { nodeClock } from "@howdah/platform/node";
import { connect, type RpcClient } from "@howdah/rpc";
import { Master, type MasterState } from "@howdah/rpc/generated/master";

export type MasterRole = "NameNode" | "ResourceManager";

// One that is paused must not hold up the word on the others.
const stateLimitMs = 3000;

export function mastersOf(role: MasterRole, config: Configuration): MasterSettings[] {
  return role === "NameNode" ? nameNodes(config) : resourceManagers(config);
}

export async function withMaster<T>(
  role: MasterRole,
  { id, serviceAddress: address, config }: MasterSettings,
  use: (master: RpcClient<Master>) => Promise<T>,
): Promise<T> {
  const options = { ...rpcOptions(config, currentUser(config)), patienceMs: 0 };
  const master = connect(nodeHost(config), Master, { role: `${role} ${id}`, address }, options);
  return use(master).finally(() => master.close());
}

export function masterStateOf(role: MasterRole, settings: MasterSettings): Promise<MasterState> {
  return withMaster(role, settings, (master) =>
    withDeadline(nodeClock, stateLimitMs, `${role} ${settings.id}`, master.getState({})),
  );
}

/** One that does not answer is left out. */
export async function activeIds(role: MasterRole, masters: MasterSettings[]): Promise<string[]> {
  const states = await Promise.allSettled(masters.map((master) => masterStateOf(role, master)));
  return masters.flatMap(({ id }, index) =>
    states[index]?.status === "fulfilled" && states[index].value.isActive ? id : [],
  );
}
