/**
 * Each application has a key, which its containers share. Its master runs its user's code, so it is shown nobody's
 * credential: callers come with a pass, which is made from that key and is good nowhere else.
 */
import { HowdahError } from "@howdah/platform";
import type { Gate, Identity } from "@howdah/rpc";
import type { Pass } from "@howdah/rpc/generated/rpc";
import { ruleFor } from "./rules";
import { hmac } from "./signing";

export function passFor(applicationKey: Buffer, name: string): Pass {
  return { name, key: hmac(applicationKey, `pass ${name}`) };
}

export const masterGate: Gate = {
  routes: [],
  meet(claim, host) {
    const [role = "", user = ""] = claim?.passName?.split(" ") ?? [];
    const identity: Identity = { user, role, proof: "pass", host };
    return {
      identify: async () => identity,
      async admit(subject) {
        const rule = ruleFor(subject);
        if (rule?.for === "passes" && rule.roles.includes(role)) return { user, identity };
        throw new HowdahError("accessDenied", `The application's ACLs do not let ${user || "a task"} call ${subject}.`);
      },
    };
  },
};
