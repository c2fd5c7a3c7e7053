/** What the administrator's files say of who may do what: service ACLs and proxy users. */
import { BlockList, isIPv6 } from "node:net";
import { type Acl, acl, type Configuration, type Property, settings, type User } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Identity } from "@howdah/rpc";
import { serviceAcls } from "./rules";

const defaultAcl = "security.service.authorization.default.acl";

export const policyFileName = "hadoop-policy.xml";

export class Policy {
  readonly warnings: string[] = [];
  private readonly acls = new Map<string, Acl>();

  /** @param properties Those of hadoop-policy.xml. */
  constructor(
    readonly config: Configuration,
    properties: Property[],
  ) {
    for (const { name, value, source } of properties) {
      const [key, subject] = [name.toLowerCase(), `${name} (in ${source})`];
      const parsed = acl.parse(value);
      if (!parsed)
        throw new HowdahError("badSetting", `${subject} is "${value.trim()}", but it must be ${acl.allowed}.`);
      const listed = key.replace(/\.blocked$/, "");
      const isKnown = serviceAcls.has(listed) || listed === defaultAcl;
      if (isKnown && config.get(settings.authorizes)) this.acls.set(key, parsed);
      else if (value.trim() !== "*") {
        const why = isKnown ? `${settings.authorizes.name} is false` : "it is not among the ACLs in docs/security.md";
        this.warnings.push(`${subject} has no effect: ${why}.`);
      }
    }
  }

  admits(aclName: string, user: User): boolean {
    const [allowed, blocked] = ["", ".blocked"].map(
      (end) => this.acls.get(aclName + end) ?? this.acls.get(defaultAcl + end),
    );
    return (allowed?.(user) ?? true) && !blocked?.(user);
  }

  /** Whether it may act for anybody at all from where it is. A token is good for its owner alone. */
  async isProxy({ user, host, proof }: Identity, addressesOf: (name: string) => Promise<string[]>): Promise<boolean> {
    if (proof === "token") return false;
    const familyOf = (address: string): "ipv4" | "ipv6" => (isIPv6(address) ? "ipv6" : "ipv4");
    const allowed = new BlockList();
    for (const entry of this.proxyList(user, "hosts")) {
      if (entry === "*") return true;
      const [name = "", bits] = entry.split("/");
      for (const address of await addressesOf(name)) {
        const widest = isIPv6(address) ? 128 : 32;
        const prefix = Number(bits ?? widest);
        if (bits !== "" && prefix >= 0 && prefix <= widest) allowed.addSubnet(address, prefix, familyOf(address));
      }
    }
    return allowed.check(host, familyOf(host));
  }

  mayActFor(proxy: string, { name, groups }: User): boolean {
    const lists = (kind: string, names: string[]): boolean =>
      this.proxyList(proxy, kind).some((entry) => entry === "*" || names.includes(entry));
    return lists("users", [name]) || lists("groups", groups);
  }

  private proxyList(proxy: string, kind: string): string[] {
    return this.config.text(`hadoop.proxyuser.${proxy}.${kind}`)?.match(/[^\s,]+/g) ?? [];
  }
}
