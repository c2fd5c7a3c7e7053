import type { Log, Term } from "@howdah/journal";
import { HowdahError } from "@howdah/platform";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { Image } from "../storage/image";
import { NameStorage } from "../storage/name-storage";

/** How the JournalNodes know whose edits they hold. */
export function ownerOf({ clusterId, journalId }: ClusterIdentity): string {
  return `cluster ${clusterId} (journal ${journalId})`;
}

/** Name directories that hold images alone. The edits are on the JournalNodes. */
export class SharedStorage extends NameStorage {
  /** Once it is the active one. */
  term: Term | undefined;
  private replayedTxId = this.imageTxId;

  get journal(): Pick<Log, "lastTxId" | "synced"> {
    const { term } = this;
    // An image needs its edits to be committed, but no lease. It may be all that is left of them.
    return {
      lastTxId: term?.lastTxId ?? this.replayedTxId,
      synced: () => (term?.isCommitted ? undefined : term?.synced()),
    };
  }

  replay(records: Buffer[], lastTxId: number): void {
    for (const record of records) this.namespace.replay(record);
    this.replayedTxId = lastTxId;
  }

  /** Keeps another NameNode's image. */
  adopt(image: Image): Promise<void> {
    return this.maintenance.take(undefined, () => this.keep(image));
  }

  async rollEdits(): Promise<void> {
    if (!this.term) throw new HowdahError("standby", "Only the active NameNode can roll the edit log.");
    await this.term.roll();
  }
}
