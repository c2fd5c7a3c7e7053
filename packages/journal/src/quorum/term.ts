import { HowdahError } from "@howdah/platform";
import { Journal, type Log } from "../journal";
import type { QuorumWriter } from "./writer";

/** One master's time as the active one. No answer leaves it unless it holds the lease at that moment. */
export class Term implements Log {
  readonly epoch: number;
  private readonly journal: Journal;

  /** @param title Such as "NameNode nn1". */
  constructor(
    private readonly writer: QuorumWriter,
    private readonly title: string,
  ) {
    const { clock, halt } = writer.quorum.host;
    this.epoch = writer.epoch;
    this.journal = new Journal(writer, clock, halt);
  }

  get lastTxId(): number {
    return this.journal.lastTxId;
  }

  /** A lease that has lapsed comes back with the JournalNodes, unless another master has been elected. */
  get isHeld(): boolean {
    return this.writer.holdsLease;
  }

  /** A majority has all that was appended. */
  get isCommitted(): boolean {
    return this.writer.committedTxId >= this.lastTxId;
  }

  get refusal(): HowdahError {
    return new HowdahError("standby", `${this.title} cannot act: ${this.writer.problem}.`);
  }

  append(record: Buffer): void {
    this.journal.append(record);
  }

  /** Rejects as `standby` without the lease. What was appended may yet be committed. */
  synced(lastTxId = this.lastTxId): Promise<void> | undefined {
    const { writer } = this;
    if (writer.committedTxId >= lastTxId && this.isHeld) return undefined;
    return writer.changes
      .until(() => writer.committedTxId >= lastTxId || !this.isHeld)
      .then(() => {
        if (writer.committedTxId < lastTxId || !this.isHeld) throw this.refusal;
      });
  }

  purgeThrough(throughTxId: number): Promise<void> {
    return this.writer.onMajority(({ member, call }) => member.purge({ writer: call, throughTxId }));
  }

  roll(): Promise<void> {
    return this.writer.onMajority(({ member, call }) => member.roll(call));
  }
}
