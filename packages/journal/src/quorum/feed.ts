/** A writer's tie to one JournalNode. Each has its own pace, so a slow node holds up no other. */
import { backoffMs, type Changes, HowdahError, isError, sleep } from "@howdah/platform";
import type { Stretch, WriterCall } from "@howdah/rpc/generated/journalnode";
import { endOf, History } from "../history";
import { type Member, problemOf, type Quorum } from "./quorum";

/** What a feed needs of its writer. */
export interface Source {
  quorum: Quorum;
  epoch: number;
  history: History;
  committedTxId: number;
  confirmedMs: number;
  ending: string | undefined;
  changes: Changes;
  read(afterTxId: number): Promise<Stretch>;
  update(): void;
  end(reason: string): void;
}

export class Feed {
  /** Up to here the node has the writer's log. It is undefined until the two have been compared. */
  heldTxId: number | undefined;
  mayVote = false;
  /** When the last renewal that it granted was sent. */
  renewedMs = Number.NEGATIVE_INFINITY;
  private failure: unknown;

  constructor(
    private readonly writer: Source,
    readonly member: Member,
  ) {
    const { halt } = writer.quorum.host;
    this.repeat(() => this.renew()).catch(halt);
    this.repeat(() => this.deliver()).catch(halt);
  }

  get call(): WriterCall {
    const { quorum, epoch, committedTxId } = this.writer;
    const { journal, leaseMs } = quorum;
    return { journal, epoch, leaseMs, committedTxId: Math.min(committedTxId, this.heldTxId ?? 0) };
  }

  /** Why the node does not back the lease. */
  get problem(): string | undefined {
    const { host, leaseMs } = this.writer.quorum;
    const isFresh = host.clock.monotonicMs() - this.renewedMs < 0.9 * leaseMs;
    return isFresh ? undefined : problemOf(this.member, this.failure);
  }

  /** The two loops are apart so that a slow disk cannot cost the lease. */
  private async repeat(step: () => Promise<void>): Promise<void> {
    const { writer, member } = this;
    const { host, beatMs } = writer.quorum;
    for (let failures = 0; !writer.ending; ) {
      try {
        await step();
        failures = 0;
      } catch (error) {
        if (!(error instanceof HowdahError)) throw error;
        if (isError(error, "leaseLost"))
          writer.end(`another master has claimed the journal (${problemOf(member, error)})`);
        [this.failure, this.heldTxId] = [error, undefined];
        writer.update();
        await sleep(host.clock, Math.min(beatMs, backoffMs(failures++)));
      }
    }
  }

  private async renew(): Promise<void> {
    const { host, beatMs } = this.writer.quorum;
    const sentMs = host.clock.monotonicMs();
    this.mayVote = (await this.member.renew(this.call)).mayVote;
    this.failure = this.mayVote ? undefined : new HowdahError("notRegistered", "it is being rebuilt");
    if (this.mayVote) this.renewedMs = sentMs;
    this.writer.update();
    await sleep(host.clock, sentMs + beatMs - host.clock.monotonicMs());
  }

  private async deliver(): Promise<void> {
    const { writer, member } = this;
    const heldTxId = this.heldTxId ?? (await this.join());
    this.heldTxId = heldTxId;
    writer.update();
    await writer.changes.until(
      () => heldTxId < writer.history.last.txId || this.heldTxId === undefined || writer.ending !== undefined,
    );
    if (this.heldTxId === undefined || writer.ending) return;
    const stretch = await writer.read(heldTxId).catch((error: unknown) => {
      // It is the source that has failed, and this node may be another's.
      if (!(error instanceof HowdahError)) throw error;
    });
    if (!stretch) return void (await writer.changes.next(writer.quorum.beatMs));
    await member.append({ writer: this.call, stretch });
    this.heldTxId = endOf(stretch);
  }

  /** Brings the node into this epoch, and resolves with how much of the log it has. */
  private async join(): Promise<number> {
    const { writer, member } = this;
    const { host, journal } = writer.quorum;
    let state = await member.describe(journal);
    if (!state.mayVote && state.promisedEpoch !== writer.epoch) await this.beginRebuild(state.incarnation);
    else if (state.promisedEpoch < writer.epoch) await member.promise(this.call);
    // Only now can no earlier writer change it.
    state = await member.renew(this.call);
    this.mayVote = state.mayVote;
    const heldTxId = writer.history.sharedTxId(new History(state.history));
    if (heldTxId < writer.committedTxId)
      host.log.info(`The JournalNode at ${member.name} catches up from transaction ${heldTxId + 1}`);
    return heldTxId;
  }

  /** It may have promised a later epoch before it lost its copy. If so, a majority no longer confirms this one. */
  private async beginRebuild(incarnation: string): Promise<void> {
    const { writer, member } = this;
    const { host, journal, leaseMs } = writer.quorum;
    const noticedMs = host.clock.monotonicMs();
    this.mayVote = false;
    await writer.changes.until(() => writer.confirmedMs > noticedMs || writer.ending !== undefined);
    if (writer.ending) throw new HowdahError("standby", writer.ending);
    const wholeAtTxId = writer.history.last.txId;
    await member.format({ journal, incarnation, txId: 0, epoch: writer.epoch, leaseMs, wholeAtTxId });
  }
}
