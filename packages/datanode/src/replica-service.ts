import { HowdahError, messageOf, systemCode } from "@howdah/platform";
import type { Handlers } from "@howdah/rpc";
import type { DataNodeService, ReplicaRequest } from "@howdah/rpc/generated/datanode";
import type { Empty } from "@howdah/rpc/generated/rpc";
import type { BlockPool } from "./storage/block-pool";
import type { TransferContext } from "./transfer/context";
import { copyBlock } from "./transfer/copy-block";

export function replicaService({
  dial,
  pool,
  checkDisks,
  reported,
  tokens,
}: TransferContext): Handlers<DataNodeService> {
  const onDisk = (work: Promise<void>): Promise<Empty> =>
    work.then(
      () => ({}),
      (error: unknown) => {
        checkDisks(error);
        throw systemCode(error) ? new HowdahError("ioFailure", messageOf(error)) : error;
      },
    );
  const poolFor = ({ poolId, block, token }: ReplicaRequest, mayWrite: boolean): BlockPool => {
    tokens?.require(token, { poolId, blockId: block.id, mayWrite });
    return pool(poolId);
  };
  return {
    describeReplica: (request) => poolFor(request, false).describe(request.block, "visible"),
    syncReplica: (request) => onDisk(poolFor(request, true).sync(request.block)),
    joinPipeline(request, caller) {
      const source = { ...request.source, host: request.source.host || caller.host };
      return onDisk(copyBlock(dial, poolFor(request, true), { block: request.block, source }, "open"));
    },
    freezeReplica: ({ poolId, block, recoveryId }) => pool(poolId).freeze(block, recoveryId),
    settleReplica: ({ poolId, block, recoveryId }) => onDisk(pool(poolId).settle(block, recoveryId).then(reported)),
  };
}
