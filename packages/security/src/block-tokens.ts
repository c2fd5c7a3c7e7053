/** Only the NameNode knows who may read a block. A block token is its word for that to the DataNodes. */
import { type Configuration, settings } from "@howdah/config";
import { type Clock, HowdahError, type Platform } from "@howdah/platform";
import type { SigningKey } from "@howdah/rpc/generated/rpc";
import { BlockRight } from "@howdah/rpc/generated/security";
import { openSigned, RollingKeys } from "./signing";

export class BlockTokenSigner {
  readonly keys: RollingKeys;
  private readonly lifeMs: number;

  constructor(
    private readonly platform: Pick<Platform, "clock" | "random">,
    config: Configuration,
  ) {
    this.lifeMs = config.get(settings.blockTokenLifeMs);
    const terms = { periodMs: config.get(settings.blockKeyPeriodMs), lifeMs: this.lifeMs };
    this.keys = new RollingKeys(platform.clock, platform.random.bytes(32), terms);
  }

  sign(right: Omit<BlockRight, "expiresMs">): Buffer {
    return this.keys.sign(BlockRight.encode({ ...right, expiresMs: this.platform.clock.nowMs() + this.lifeMs }));
  }
}

export class BlockTokenChecker {
  private readonly keysByPool = new Map<string, SigningKey[]>();

  constructor(private readonly clock: Clock) {}

  /** The older ones stay until they expire, so a token outlasts the NameNode that has signed it. */
  learn(poolId: string, keys: SigningKey[]): void {
    const older = (this.keysByPool.get(poolId) ?? []).filter(
      ({ id, expiresMs }) => expiresMs > this.clock.nowMs() && !keys.some((key) => key.id === id),
    );
    this.keysByPool.set(poolId, [...keys, ...older]);
  }

  require(token: Buffer | undefined, wanted: Omit<BlockRight, "expiresMs">): void {
    const refuse = (problem: string): never => {
      throw new HowdahError("accessDenied", `the block token for blk_${wanted.blockId} ${problem}`);
    };
    const body = openSigned(this.keysByPool.get(wanted.poolId) ?? [], token);
    const right = BlockRight.decode(
      body ?? refuse(token?.length ? "is not one that a NameNode has signed" : "is missing"),
    );
    if (right.poolId !== wanted.poolId || right.blockId !== wanted.blockId) refuse("is for another block");
    if (wanted.mayWrite && !right.mayWrite) refuse("is only for reading");
    if (right.expiresMs <= this.clock.nowMs()) refuse("has expired");
  }
}
