/**
 * The one writer of an epoch. It takes over the most advanced copy that a majority has, makes the others equal to it,
 * and adds an empty record of its own. Once a majority has that, all before it is committed.
 * Always true: a record is committed only when a majority has it and a record of this epoch, at or after it.
 */
import { Changes, HowdahError, invariant, withDeadline } from "@howdah/platform";
import type { Batch, LogPosition, Stretch } from "@howdah/rpc/generated/journalnode";
import { History } from "../history";
import type { RecordSink } from "../journal";
import { Feed, type Source } from "./feed";
import type { Quorum } from "./quorum";

// A node that is further behind gets its records from the others.
const maxRecentBytes = 4 * 1024 * 1024;
const bytesPerRecord = 64;
// The JournalNodes' clocks may run this much faster.
const trustedShareOfLease = 0.95;

export class QuorumWriter implements RecordSink, Source {
  committedTxId = 0;
  /** The latest time at which a majority is known to have stood by this epoch. */
  confirmedMs = Number.NEGATIVE_INFINITY;
  /** Why it is over. */
  ending: string | undefined;
  readonly changes: Changes;
  private readonly feeds: Feed[];
  private readonly openingTxId: number;
  private readonly recent: { after: LogPosition; batch: Batch; bytes: number }[] = [];
  private recentBytes = 0;

  /** Rejects unless a majority grants the epoch. */
  static async elect(quorum: Quorum, epoch: number): Promise<QuorumWriter> {
    const call = { journal: quorum.journal, epoch, leaseMs: quorum.leaseMs, committedTxId: 0 };
    await quorum.agree((member) => member.promise(call));
    // A second round, since a node may have been wiped after its promise, and rebuilt by the last writer.
    const histories = await quorum.agree(async (member) => {
      const { mayVote, history } = await member.renew(call);
      if (mayVote) return new History(history);
      throw new HowdahError("notRegistered", "it is being rebuilt");
    });
    return new QuorumWriter(
      quorum,
      epoch,
      histories.reduce((best, other) => (other.isAheadOf(best) ? other : best)),
    );
  }

  private constructor(
    readonly quorum: Quorum,
    readonly epoch: number,
    readonly history: History,
  ) {
    this.changes = new Changes(quorum.host.clock);
    this.openingTxId = this.lastTxId + 1;
    this.add([Buffer.alloc(0)]);
    this.feeds = quorum.members.map((member) => new Feed(this, member));
  }

  get lastTxId(): number {
    return this.history.last.txId;
  }

  /** While it is true, no other master can have been elected. */
  get holdsLease(): boolean {
    const { host, leaseMs } = this.quorum;
    return !this.ending && host.clock.monotonicMs() < this.confirmedMs + trustedShareOfLease * leaseMs;
  }

  /** Why it does not hold the lease. */
  get problem(): string {
    return this.ending ?? this.quorum.shortage(this.feeds.flatMap(({ problem }) => problem ?? []));
  }

  /** Resolves with whether its opening record is committed. The only node with the log's end may die before that. */
  async opened(): Promise<boolean> {
    const isOpen = (): boolean => this.committedTxId >= this.openingTxId;
    const progress = (): number => this.feeds.reduce((sum, { heldTxId = 0 }) => sum + heldTxId, 0);
    for (let before = -1; !isOpen() && !this.ending && progress() > before; ) {
      before = progress();
      await this.changes.until(() => isOpen() || this.ending !== undefined, 2 * this.quorum.leaseMs);
    }
    return isOpen() && !this.ending;
  }

  /** It waits for as long as a majority is away, and for ever once the epoch is over. */
  async append(firstTxId: number, records: Buffer[]): Promise<void> {
    invariant(firstTxId === this.lastTxId + 1, "the edit log has no gaps");
    this.add(records);
    await this.changes.until(() => this.committedTxId >= this.lastTxId);
  }

  /** From memory if it can be, and otherwise from a node. It may begin earlier, or later after a purge. */
  async read(afterTxId: number): Promise<Stretch> {
    const { host, journal, leaseMs } = this.quorum;
    const index = this.recent.findLastIndex(({ after }) => after.txId <= afterTxId);
    const after = this.recent[index]?.after;
    if (after) return { after, isStart: false, batches: this.recent.slice(index).map(({ batch }) => batch) };

    const sources = this.feeds.filter(({ heldTxId = 0, problem }) => heldTxId > afterTxId && !problem);
    const source = sources[Math.floor(host.random.fraction() * sources.length)];
    if (!source) throw new HowdahError("tryAgain", `no JournalNode has transaction ${afterTxId + 1} just now`);
    const request = { journal, epoch: this.epoch, afterTxId, throughTxId: source.heldTxId ?? 0 };
    return withDeadline(host.clock, leaseMs, source.member.name, source.member.read(request));
  }

  /** Hears that a node has answered. */
  update(): void {
    const { quorum, feeds } = this;
    const heldTxId = quorum.reached(feeds.map((feed) => (feed.mayVote ? (feed.heldTxId ?? 0) : 0)));
    if (heldTxId >= this.openingTxId) this.committedTxId = Math.max(this.committedTxId, heldTxId);
    this.confirmedMs = quorum.reached(feeds.map(({ renewedMs }) => renewedMs));
    this.changes.announce();
  }

  /** Resolves when a majority has done it. */
  async onMajority(call: (feed: Feed) => Promise<unknown>): Promise<void> {
    await this.quorum.agree((member) => call(this.feeds.find((feed) => feed.member === member) as Feed));
  }

  end(reason: string): void {
    this.ending ??= reason;
    this.changes.announce();
  }

  private add(records: Buffer[]): void {
    const { history, recent, epoch } = this;
    const bytes = records.reduce((sum, { length }) => sum + length + bytesPerRecord, 0);
    this.recentBytes += bytes;
    recent.push({ after: history.last, batch: { epoch, records }, bytes });
    while (this.recentBytes > maxRecentBytes && recent.length > 1) this.recentBytes -= recent.shift()?.bytes ?? 0;
    history.extend({ txId: this.lastTxId + records.length, epoch });
    this.changes.announce();
  }
}
