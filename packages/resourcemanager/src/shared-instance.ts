import type { Configuration, HaSettings } from "@howdah/config";
import { type Follower, formatJournal, surveyUnusedJournal, type Term } from "@howdah/journal";
import type { Host } from "@howdah/rpc";
import { Instance } from "./instance";
import { Records } from "./state/records";

export const journalOwner = "the ResourceManagers";

/** A ResourceManager that takes turns with others. As the standby, it only collects the journal's records. */
export class SharedInstance implements Follower {
  readonly owner = journalOwner;
  readonly howToJoin = "Choose another yarn.resourcemanager.cluster-id.";
  lastTxId: number | undefined;
  /** Once it leads. */
  active: Instance | undefined;
  private readonly records = new Records();

  /** Begins the journal, if no ResourceManager has ever used it. */
  static async load(host: Host, config: Configuration, ha: HaSettings): Promise<SharedInstance> {
    const instance = new SharedInstance(host, config);
    const blank = (await surveyUnusedJournal(host, ha))?.map((state) => (state.owner ? undefined : state));
    if (blank) await formatJournal(host, ha, { owner: instance.owner, txId: 0 }, blank);
    return instance;
  }

  private constructor(
    private readonly host: Host,
    private readonly config: Configuration,
  ) {}

  replay(records: Buffer[], lastTxId: number): void {
    for (const record of records) this.records.take(record);
    this.lastTxId = lastTxId;
  }

  lead(term: Term): void {
    this.active = new Instance(this.host, this.config, { records: this.records, log: term });
  }

  async close(): Promise<void> {
    this.active?.close();
  }
}
