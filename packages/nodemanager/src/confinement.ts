/**
 * How a NodeManager that is root keeps containers apart. Each application has a group of its own, and only that may enter
 * its directories. No directory on the way to a container's files is the container's to change, so no link can mislead root.
 */
import type { Account } from "@howdah/platform";
import type { Grant } from "@howdah/rpc/generated/yarn";

export interface Confinement {
  accountFor(grant: Grant): Promise<Account>;
  /** Without a uid, root stays its owner. */
  setAccess(path: string, access: { uid?: number; gid: number; mode: number }): Promise<void>;
  unpackAs(account: Account, archive: string, directory: string): Promise<void>;
  /** Kills what still runs of the application whose directory this is. */
  evict(directory: string): Promise<void>;
}

/** One application's share of that. */
export class Cell {
  constructor(
    private readonly confinement: Confinement,
    readonly account: Account,
  ) {}

  /** Its containers may read it, and nobody else may. */
  show(path: string): Promise<void> {
    return this.confinement.setAccess(path, { gid: this.account.gid, mode: 0o750 });
  }

  /** They may also add files to the directory, but not touch root's. */
  share(directory: string): Promise<void> {
    return this.confinement.setAccess(directory, { gid: this.account.gid, mode: 0o1770 });
  }

  /** From now on, root must trust nothing below it. */
  handOver(directory: string): Promise<void> {
    return this.confinement.setAccess(directory, { ...this.account, mode: 0o700 });
  }

  async unpack(archive: string, directory: string): Promise<void> {
    await this.handOver(directory);
    await this.confinement.unpackAs(this.account, archive, directory);
  }
}
