/** What a standby knows of the JournalNodes. Each is asked at its own pace, and again just as its lease ends. */
import { Changes, HowdahError, withDeadline } from "@howdah/platform";
import type { CopyState, Stretch } from "@howdah/rpc/generated/journalnode";
import { type Member, problemOf, type Quorum } from "./quorum";

interface View {
  member: Member;
  state?: CopyState;
  heardMs: number;
  failure?: unknown;
}

export class Watch {
  private readonly views: View[];
  private readonly nudges: Changes;
  private isStopped = false;

  constructor(
    private readonly quorum: Quorum,
    private readonly onNews: () => void,
  ) {
    this.nudges = new Changes(quorum.host.clock);
    this.views = quorum.members.map((member) => ({ member, heardMs: 0 }));
    for (const view of this.views) void this.keepAsking(view);
  }

  /** Why no master could be elected. */
  get problem(): string | undefined {
    const problems = this.views.flatMap((view) => this.problemOf(view) ?? []);
    return this.views.length - problems.length < this.quorum.majority ? this.quorum.shortage(problems) : undefined;
  }

  /** The epoch to ask for, once the lease is over on a majority. */
  get freeEpoch(): number | undefined {
    const states = this.voters.map(({ state }) => state);
    if (states.filter(({ leaseLeftMs }) => leaseLeftMs === 0).length < this.quorum.majority) return undefined;
    return 1 + Math.max(...states.map(({ promisedEpoch }) => promisedEpoch));
  }

  get committedTxId(): number {
    return Math.max(0, ...this.voters.map(({ state }) => state.committedTxId));
  }

  /** Some node has heard from a writer, so `committedTxId` is about the end of the log. */
  get isInformed(): boolean {
    return this.voters.some(({ state }) => state.committedTxId > (state.history[0]?.txId ?? 0));
  }

  /** The other cluster that a majority belongs to, if there is one. */
  get foreignOwner(): string | undefined {
    const owners = this.views.flatMap(({ state }) =>
      state?.owner && state.owner !== this.quorum.journal.owner ? state.owner : [],
    );
    return owners.length >= this.quorum.majority ? owners[0] : undefined;
  }

  /** Gives committed records, or undefined if the node that was asked has failed. */
  async read(afterTxId: number): Promise<Stretch | undefined> {
    const { host, journal, leaseMs } = this.quorum;
    const throughTxId = this.committedTxId;
    const sources = this.voters.filter(({ state }) => state.committedTxId === throughTxId);
    const source: View = sources.reduce((latest, view) => (view.heardMs > latest.heardMs ? view : latest));
    const reading = source.member.read({ journal, epoch: 0, afterTxId, throughTxId });
    const [outcome] = await Promise.allSettled([withDeadline(host.clock, leaseMs, "it", reading)]);
    const stretch = outcome.status === "fulfilled" ? outcome.value : undefined;
    if (stretch && (stretch.batches.length > 0 || (stretch.isStart && stretch.after.txId > afterTxId))) return stretch;
    source.state = undefined;
    return undefined;
  }

  /** Drops what it knows, and asks at once. */
  refresh(): void {
    for (const view of this.views) view.state = undefined;
    this.nudges.announce();
  }

  stop(): void {
    this.isStopped = true;
    this.nudges.announce();
  }

  private get voters(): (View & { state: CopyState })[] {
    return this.views.filter((view): view is View & { state: CopyState } => !this.problemOf(view));
  }

  private problemOf({ member, state, heardMs, failure }: View): string | undefined {
    const { host, journal, leaseMs } = this.quorum;
    if (!state || host.clock.monotonicMs() - heardMs > leaseMs) return problemOf(member, failure);
    if (!state.mayVote) return `${member.name} has no whole copy of the journal ${journal.name}`;
    return state.owner === journal.owner ? undefined : `${member.name} has the journal of ${state.owner}`;
  }

  private async keepAsking(view: View): Promise<void> {
    const { host, journal, beatMs } = this.quorum;
    while (!this.isStopped) {
      try {
        [view.state, view.failure, view.heardMs] = [
          await view.member.describe(journal),
          undefined,
          host.clock.monotonicMs(),
        ];
      } catch (error) {
        if (!(error instanceof HowdahError)) host.halt(error);
        [view.state, view.failure] = [undefined, error];
      }
      this.onNews();
      if (!this.isStopped) await this.nudges.next(Math.min(beatMs, view.state?.leaseLeftMs || beatMs));
    }
  }
}
