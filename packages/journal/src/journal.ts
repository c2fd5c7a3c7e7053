import { type Clock, type Deferred, deferred } from "@howdah/platform";

/** Where batches of records become durable: one store, or a quorum of them. */
export interface RecordSink {
  readonly lastTxId: number;
  append(firstTxId: number, records: Buffer[]): Promise<void>;
}

/** What a master writes its decisions to. */
export interface Log {
  readonly lastTxId: number;
  /** Rises with each master that takes the log over. */
  readonly epoch: number;
  /** No other master can be writing to it. */
  readonly isHeld: boolean;
  append(record: Buffer): void;
  /** Resolves when an answer that reflects all records so far, or through that one, may leave. Undefined if it may now. */
  synced(throughTxId?: number): Promise<void> | undefined;
}

/**
 * Group commit. Appending is synchronous, so a decision and its record are one step; all that is appended while one
 * batch is being synced forms the next. Always true: at most one batch is in flight, and txids have no gaps.
 */
export class Journal implements Log {
  // By itself, it has one writer for good.
  readonly epoch = 0;
  readonly isHeld = true;
  lastTxId: number;
  private syncedTxId: number;
  private gathering: { records: Buffer[]; synced: Deferred<void> } | undefined;
  private inFlight: Promise<void> | undefined;

  /** @param onFailure Must end the writer, whose memory is now ahead of its log. A failed sync is never retried. */
  constructor(
    private readonly sink: RecordSink,
    private readonly clock: Clock,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.lastTxId = sink.lastTxId;
    this.syncedTxId = sink.lastTxId;
  }

  append(record: Buffer): void {
    if (!this.gathering && !this.inFlight) this.clock.soon(() => this.flush());
    this.gathering ??= { records: [], synced: deferred() };
    this.gathering.records.push(record);
    this.lastTxId++;
  }

  synced(throughTxId = this.lastTxId): Promise<void> | undefined {
    if (throughTxId <= this.syncedTxId) return undefined;
    return this.gathering?.synced.promise ?? this.inFlight;
  }

  private flush(): void {
    if (!this.gathering) return;
    const { records, synced } = this.gathering;
    this.gathering = undefined;
    this.inFlight = synced.promise;
    this.sink.append(this.lastTxId - records.length + 1, records).then(() => {
      this.inFlight = undefined;
      this.syncedTxId += records.length;
      this.flush();
      synced.resolve();
    }, this.onFailure);
  }
}
