/** The first step of the operations that touch a file's bytes, which says where to take the second. */

import { federation, webUrl } from "@howdah/config";
import { transferAddress } from "@howdah/hdfs-client";
import { HowdahError } from "@howdah/platform";
import type { DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import type { Exchange } from "./operation";
import { tokenForSecondStep } from "./tokens";
import { checkOffset } from "./transfers";

/** Gives the origin of a URL. @param holders Of what is to be read. */
export type Destination = (exchange: Exchange, holders: DataNodeInfo[]) => Promise<string>;

export async function redirect(exchange: Exchange, destination: Destination): Promise<object | undefined> {
  const { address, reply, hdfs, config } = exchange;
  const namespace = federation(config).length > 1 ? { namenoderpcaddress: hdfs.uri.replace("hdfs://", "") } : undefined;
  const holders = address.operation === "CREATE" ? [] : await findHolders(exchange);
  const [origin, delegation] = [await destination(exchange, holders), await tokenForSecondStep(exchange)];
  const location = address.secondStep(origin, { ...namespace, ...(delegation && { delegation }) });
  if (address.flag("noredirect")) return { Location: location };
  reply.code(307).header("location", location);
  return undefined;
}

export const toItself: Destination = async ({ request }) => `${request.protocol}://${request.host}`;

export const toDataNode: Destination = async ({ hdfs, address, random, config }, holders) => {
  const excluded = address.text("excludedatanodes")?.split(",") ?? [];
  const isUsable = (node: DataNodeInfo): boolean =>
    node.httpPort > 0 && ![node.host, transferAddress(node)].some((name) => excluded.includes(name));
  const live = (await hdfs.nameNode.getHealth({})).liveDataNodes.filter(isUsable);
  const holder = holders.find(({ uuid }) => live.some((node) => node.uuid === uuid));
  const node = holder ?? live[Math.floor(random.fraction() * live.length)];
  if (node) return webUrl(config, { host: node.host, port: node.httpPort });
  throw new HowdahError("noDataNodes", "No DataNode is there to take the request.");
};

/** What can fail does so here, since fsspec would take a failure of the second step for the file's bytes. */
async function findHolders({ hdfs, path, address, request }: Exchange): Promise<DataNodeInfo[]> {
  const offset = address.count("offset") ?? 0;
  // Only to refuse a bad one.
  address.count("length");
  const { status, blocks } = await hdfs.nameNode.getBlockLocations({ path, offset, length: 1, nodeName: request.ip });
  if (!status.isOpen) checkOffset(path, offset, status.length);
  const [first] = blocks;
  if (first?.locations.length !== 0 || address.operation === "APPEND") return first?.locations ?? [];
  throw new HowdahError("ioFailure", `Could not obtain blk_${first.block.id} of ${path}: no DataNode has reported it`);
}
