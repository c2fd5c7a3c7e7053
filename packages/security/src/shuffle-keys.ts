/**
 * The key of a shuffle request is made from its application's key and a salt. Each shuffle service rolls a salt of its
 * own and tells it to whoever asks, so a signature is good on one node for a short time, and no clocks need agree.
 */
import { type Configuration, settings } from "@howdah/config";
import { HowdahError, type Platform } from "@howdah/platform";
import { SegmentRequest } from "@howdah/rpc/generated/mapreduce";
import { hmac, isSame, openSigned, RollingKeys } from "./signing";

const purpose = Buffer.from("shuffle");

export function signSegmentRequest(applicationKey: Buffer, request: SegmentRequest): Buffer {
  const key = hmac(applicationKey, Buffer.concat([purpose, request.salt ?? Buffer.alloc(0)]));
  return hmac(key, SegmentRequest.encode({ ...request, signature: undefined }));
}

export class ShuffleKeys {
  private readonly salts: RollingKeys;

  constructor(
    { clock, random }: Pick<Platform, "clock" | "random">,
    config: Configuration,
    private readonly keyOf: (applicationId: string) => Buffer | undefined,
  ) {
    const periodMs = config.get(settings.shuffleKeyPeriodMs);
    this.salts = new RollingKeys(clock, random.bytes(32), { periodMs, lifeMs: periodMs });
  }

  /** Refuses a request that its application has not signed. If only its salt is stale, gives the one to sign with. */
  check(request: SegmentRequest): { freshSalt: Buffer } | undefined {
    const [key, { signature, salt }] = [this.keyOf(request.applicationId), request];
    if (!(key && signature && isSame(signature, signSegmentRequest(key, request))))
      throw new HowdahError("accessDenied", "the request is not signed with the key of an application that runs here");
    return openSigned(this.salts.published, salt) ? undefined : { freshSalt: this.salts.sign(purpose) };
  }
}
