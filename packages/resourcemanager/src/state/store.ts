/** Writes down what must outlive the ResourceManager. Containers are not among it: their nodes tell of them again. */
import type { Log } from "@howdah/journal";
import { HowdahError, messageOf, type Platform } from "@howdah/platform";
import { StateRecord } from "@howdah/rpc/generated/resourcemanager-state";
import type { Records } from "./records";

export type StateLog = Log & { purgeThrough(txId: number): Promise<void> };

// Rewriting is put off until it at least halves the journal.
const minReplacedRecords = 200;

export class Store {
  constructor(
    private readonly platform: Platform,
    private readonly records: Records,
    private readonly log: StateLog,
  ) {}

  put(content: StateRecord): void {
    const { records, log } = this;
    const record = StateRecord.encode(content);
    records.take(record);
    log.append(record);
    if (records.count >= minReplacedRecords + 2 * records.size) this.rewrite().catch(this.platform.halt);
  }

  /** Appends all that still counts, so that nothing before it is needed. */
  private async rewrite(): Promise<void> {
    const { records, log, platform } = this;
    const { lastTxId } = log;
    for (const record of records.all) log.append(record);
    records.count = records.size;
    try {
      await log.synced();
      await log.purgeThrough(lastTxId);
      platform.log.info(`Purged the ResourceManager's journal up to transaction ${lastTxId}`);
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      platform.log.warn(`Cannot purge the ResourceManager's journal now: ${messageOf(error)}`);
    }
  }
}
