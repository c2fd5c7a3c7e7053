import { type DialOptions, PipelineError, transferAddress } from "@howdah/block-transfer";
import { isError, messageOf } from "@howdah/platform";
import type { Frame } from "@howdah/rpc/generated/block-transfer";
import type { DataNodeInfo } from "@howdah/rpc/generated/hdfs";
import type { BlockTokenChecker } from "@howdah/security";
import type { BlockPool } from "../storage/block-pool";

/** What a block operation needs from its DataNode. */
export interface TransferContext {
  dial: DialOptions;
  syncOnClose: boolean;
  /** Of a secure cluster. */
  tokens: BlockTokenChecker | undefined;
  /** How other DataNodes reach this one. */
  self(): Omit<DataNodeInfo, "uuid">;
  /** Throws for a pool that this DataNode does not serve. */
  pool(poolId: string): BlockPool;
  /** Has a replica checked, because it could not be read. */
  suspect(poolId: string, blockId: number): void;
  /** Has the disks checked, if the error may have come from one. */
  checkDisks(error: unknown): void;
  /** Resolves when the NameNode has heard of every change so far, or is slow to. */
  reported(): Promise<void>;
}

export function refusal(error: unknown): Frame {
  if (error instanceof PipelineError && error.culprit) {
    const reply = { outcome: "ERROR", failedNode: transferAddress(error.culprit), reason: error.reason } as const;
    return { kind: "reply", reply };
  }
  const outcome = isError(error, "alreadyExists") ? "EXISTS" : "ERROR";
  return { kind: "reply", reply: { outcome, failedNode: "", reason: messageOf(error) } };
}
