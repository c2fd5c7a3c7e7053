import { acl, type Configuration, settings, type User } from "@howdah/config";
import type { Platform } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { type DaemonGate, gateOf } from "./daemon-gate";

/** What a daemon's decisions need to know of users, whether the cluster is secure or not. */
export class People {
  private readonly gate: DaemonGate | undefined;
  private readonly ownName: string;
  private readonly staticGroups: Map<string, string[]>;

  constructor(
    host: Pick<Platform, "userName"> & Pick<Host, "gate">,
    private readonly config: Configuration,
  ) {
    [this.gate, this.ownName] = [gateOf(host), host.userName];
    this.staticGroups = new Map(config.get(settings.staticGroups));
  }

  called(name: string): User {
    return this.gate?.userCalled(name) ?? { name, groups: this.staticGroups.get(name) ?? [] };
  }

  administersYarn(name: string): boolean {
    if (this.gate) return this.gate.isAdministrator(name, "yarn");
    return name === this.ownName || this.config.get(settings.yarnAdministrators)(this.called(name));
  }

  /** @param others The text of an ACL. */
  mayShare(name: string, owner: string, others = ""): boolean {
    return name === owner || this.administersYarn(name) || (acl.parse(others)?.(this.called(name)) ?? false);
  }
}
