import { HowdahError } from "@howdah/platform";
import type { SigningKey } from "@howdah/rpc/generated/rpc";
import { Grant } from "@howdah/rpc/generated/yarn";
import { openSigned } from "@howdah/security";

/** Hadoop's codes for a container that did not end by itself. */
export const exitCodes = {
  aborted: -100,
  preempted: -102,
  tooMuchMemory: -104,
  stoppedByMaster: -105,
  stoppedByResourceManager: -106,
  tooMuchLog: -109,
  neverStarted: -1000,
};

export function openGrant(keys: SigningKey[], token: Buffer): Grant {
  const body = openSigned(keys, token);
  if (body) return Grant.decode(body);
  throw new HowdahError("accessDenied", "The ResourceManager has not granted that container on this NodeManager.");
}
