import { callDataNode } from "@howdah/block-transfer";
import { allFinished } from "@howdah/platform";
import type { HandOverRequest } from "@howdah/rpc/generated/data-transfer";
import type { TransferContext } from "./context";

/** Hadoop's writers ask a survivor to push its replica. It has the newcomers fetch it, as our own writers do. */
export function handOver({ dial, pool, self }: TransferContext, { header, targets }: HandOverRequest): Promise<void> {
  const { poolId, token, ...version } = header.subject.block;
  const block = { ...version, length: pool(poolId).describe(version, "visible").length };
  const order = { poolId, block, token, source: { ...self(), uuid: "" } };
  pool(poolId).require(block);
  return allFinished(targets.map(({ id }) => callDataNode(dial, id, (target) => target.joinPipeline(order))));
}
