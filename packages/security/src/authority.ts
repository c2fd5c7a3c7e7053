/** The NameNodes of the first namespace keep the tokens and the revocations of the whole cluster. */
import { type Configuration, federation, type MasterSettings, rpcOptions } from "@howdah/config";
import { type Address, formatAddress } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import { Credentials } from "@howdah/rpc/generated/security";

export function authorityAddresses(config: Configuration): Address[] {
  return (federation(config)[0]?.masters ?? []).map(({ address }) => address);
}

export function isAuthority(config: Configuration, { address }: MasterSettings): boolean {
  return authorityAddresses(config).map(formatAddress).includes(formatAddress(address));
}

export function connectToAuthority(
  host: Host,
  config: Configuration,
  options: { user: string; patienceMs?: number; expectsPeer?: boolean },
): RpcClient<Credentials> {
  const peer = { role: "NameNode", address: authorityAddresses(config) };
  return connect(host, Credentials, peer, { ...rpcOptions(config, options.user), ...options });
}
