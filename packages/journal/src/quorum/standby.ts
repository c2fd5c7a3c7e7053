/** One life of a master up to its promotion: it applies what is committed, and asks for the lease when that is free. */
import { type Changes, HowdahError, invariant, messageOf, sleep } from "@howdah/platform";
import type { Stretch } from "@howdah/rpc/generated/journalnode";
import { endOf } from "../history";
import type { Quorum } from "./quorum";
import { Watch } from "./watch";
import { QuorumWriter } from "./writer";

/** The part of a master's state that a standby keeps up to date. */
export interface Replayer {
  /** The last record that it has had. Without one, it can start from whichever is the oldest. */
  readonly lastTxId: number | undefined;
  /** What to do when the journal turns out to be someone else's. */
  readonly howToJoin: string;
  /** The first of each term is empty. */
  replay(records: Buffer[], lastTxId: number): void;
  /** Hears that it has about all that the active master has. */
  caughtUp?(): void;
}

interface Will {
  /** Announced when either answer may have changed. */
  changes: Changes;
  isStopped(): boolean;
  wantsToLead(): boolean;
}

const maxDuelDelayMs = 250;

export class Standby {
  readonly watch: Watch;
  /** The journal has been purged of records that it lacks. */
  isBehind = false;
  private trouble: { sinceMs: number; isTold: boolean } | undefined;

  constructor(
    private readonly quorum: Quorum,
    private readonly state: Replayer,
    private readonly will: Will,
  ) {
    this.watch = new Watch(quorum, () => will.changes.announce());
  }

  /** Resolves with a writer whose whole log has been replayed, or with none if it is stopped or behind. */
  async run(): Promise<QuorumWriter | undefined> {
    const { quorum, state, will, watch } = this;
    const { host, journal, beatMs } = quorum;
    try {
      for (let losses = 0; !will.isStopped() && !this.isBehind; ) {
        if (watch.foreignOwner) {
          const problem = `The JournalNodes hold the journal of ${watch.foreignOwner}, but this master is of ${journal.owner}.`;
          throw new HowdahError("wrongCluster", `${problem} Nothing was changed. ${state.howToJoin}`);
        }
        this.tellOfProblem();
        if (watch.committedTxId > (state.lastTxId ?? 0)) {
          const stretch = await watch.read(state.lastTxId ?? 0);
          if (stretch) this.take(stretch);
          continue;
        }
        if (watch.isInformed) state.caughtUp?.();
        const epoch = will.wantsToLead() ? watch.freeEpoch : undefined;
        if (epoch === undefined) await will.changes.next(beatMs);
        else {
          // Two masters that have split the votes must not try again in step.
          if (losses++ > 0) await sleep(host.clock, maxDuelDelayMs * host.random.fraction());
          const writer = await this.claim(epoch);
          if (writer) return writer;
          watch.refresh();
        }
      }
      return undefined;
    } finally {
      watch.stop();
    }
  }

  /** Once it has lasted for a lease. */
  private tellOfProblem(): void {
    const { host, leaseMs } = this.quorum;
    const [{ problem }, nowMs] = [this.watch, host.clock.monotonicMs()];
    this.trouble = problem ? (this.trouble ?? { sinceMs: nowMs, isTold: false }) : undefined;
    if (!this.trouble || this.trouble.isTold || nowMs - this.trouble.sinceMs < leaseMs) return;
    this.trouble.isTold = true;
    host.log.warn(`This standby could not take over: ${problem}`);
  }

  private async claim(epoch: number): Promise<QuorumWriter | undefined> {
    const { log } = this.quorum.host;
    const writer = await QuorumWriter.elect(this.quorum, epoch).catch((error: unknown) => {
      if (!(error instanceof HowdahError)) throw error;
      log.info(`Was not elected for epoch ${epoch}: ${messageOf(error)}`);
    });
    if (!writer) return undefined;
    if (writer.lastTxId <= (this.state.lastTxId ?? 0)) {
      const problem = `The JournalNodes' log ends at transaction ${writer.lastTxId - 1}, but this master has ${this.state.lastTxId}.`;
      writer.end(problem);
      throw new HowdahError("corrupt", `${problem} They have been restored from an old copy, or formatted.`);
    }
    if ((await writer.opened()) && (await this.replayAll(writer))) return writer;
    writer.end("it could not recover the end of the journal");
    log.warn(`Gave up epoch ${epoch}: ${writer.ending}`);
    return undefined;
  }

  private async replayAll(writer: QuorumWriter): Promise<boolean> {
    const { state, will, quorum } = this;
    while (state.lastTxId !== writer.lastTxId) {
      if (writer.ending || this.isBehind || will.isStopped()) return false;
      const [outcome] = await Promise.allSettled([writer.read(state.lastTxId ?? 0)]);
      if (outcome.status === "fulfilled") this.take(outcome.value);
      else await writer.changes.next(quorum.beatMs);
    }
    return true;
  }

  private take(stretch: Stretch): void {
    const { lastTxId = stretch.after.txId } = this.state;
    this.isBehind = stretch.after.txId > lastTxId;
    if (this.isBehind) return;
    invariant(endOf(stretch) >= lastTxId, "a stretch reaches what was asked for");
    const records = stretch.batches.flatMap((batch) => batch.records);
    this.state.replay(records.slice(lastTxId - stretch.after.txId), endOf(stretch));
  }
}
