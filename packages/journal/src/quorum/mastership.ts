/**
 * A master that takes turns with others:  load -> standby -> active -> load ...
 * When a term ends, memory may be ahead of the journal, so the whole state is dropped and loaded anew.
 */
import type { HaSettings } from "@howdah/config";
import {
  allFinished,
  Changes,
  type Daemon,
  deferred,
  HowdahError,
  isError,
  type Listener,
  withDeadline,
} from "@howdah/platform";
import type { Caller, Handlers, Host } from "@howdah/rpc";
import type { Master } from "@howdah/rpc/generated/master";
import type { Elector } from "./elector";
import { Quorum } from "./quorum";
import { type Replayer, Standby } from "./standby";
import { Term } from "./term";
import type { QuorumWriter } from "./writer";

/** One life of a master's state. */
export interface Follower extends Replayer {
  /** Whose journal it is. */
  readonly owner: string;
  /** Why it would not serve well. */
  readonly problem?: string;
  lead(term: Term): void;
  close(): Promise<void>;
}

interface MastershipOptions<State> {
  ha: HaSettings;
  elector: Elector | undefined;
  /**
   * Rejects as `tryAgain` while it must wait for another daemon.
   * @param isBehind What it has stored is older than all that the journal still has.
   */
  load(isBehind: boolean): Promise<State>;
}

const holdMs = 1000;
const loadRetryMs = 200;
const releaseLimitMs = 500;

export class Mastership<State extends Follower> {
  private readonly elector: Elector | undefined;
  private readonly firstLoad = deferred();
  private readonly changes: Changes;
  private state: State | undefined;
  private standby: Standby | undefined;
  private active: { term: Term; writer: QuorumWriter } | undefined;
  private loadProblem = "it is loading its state";
  /** What an administrator has asked for, which lasts for a while. */
  private order = { isToLead: false, endMs: 0 };
  private isStopped = false;

  constructor(
    private readonly host: Host,
    private readonly options: MastershipOptions<State>,
  ) {
    this.changes = new Changes(host.clock);
    this.elector = options.ha.isAutomatic ? options.elector : undefined;
    if (this.elector) this.elector.onChange = () => this.changes.announce();
  }

  /** It is ready when it first stands by. It listens already, so that one which cannot never takes the lease. */
  start(listeners: Listener[]): Daemon {
    const running = this.run().catch(this.host.halt);
    return {
      ready: this.firstLoad.promise,
      isActive: () => this.isActive,
      stop: async () => {
        this.isStopped = true;
        this.active?.writer.end("it is stopping");
        this.changes.announce();
        await running;
        await allFinished(listeners.map((listener) => listener.close()));
      },
    };
  }

  /** Its state, whether it is active or not. */
  loaded(): State {
    if (this.state) return this.state;
    throw this.refusal;
  }

  /** Its state, if it may take this call as the active one. */
  serving({ epoch }: Caller): State {
    if (this.state && this.isActive && (epoch === 0 || epoch === this.active?.term.epoch)) return this.state;
    throw this.refusal;
  }

  readonly service: Handlers<Master> = {
    getState: () => ({ isActive: this.isActive, problem: this.problem }),

    awaitActive: async ({ epoch: after }) => {
      const laterEpoch = (): number =>
        this.isActive && this.active && this.active.term.epoch > after ? this.active.term.epoch : 0;
      await this.changes.until(() => laterEpoch() > 0, holdMs);
      const epoch = laterEpoch();
      if (epoch > 0) return { epoch };
      throw this.refusal;
    },

    becomeActive: async (_, caller) => {
      const { title, leaseMs } = this.options.ha;
      const limitMs = 2 * leaseMs + holdMs;
      this.takeOrder(caller, { isToLead: true, lastsMs: limitMs });
      this.standby?.watch.refresh();
      if (await this.changes.until(() => this.isActive, limitMs)) return {};
      throw new HowdahError("inUse", `${title} has not become active: ${this.problem ?? "another one still is"}.`);
    },

    becomeStandby: async (_, caller) => {
      this.takeOrder(caller, { isToLead: false, lastsMs: 2 * this.options.ha.leaseMs });
      const { active } = this;
      active?.writer.end("an administrator has made it the standby");
      await this.changes.until(() => !active || this.active !== active);
      return {};
    },
  };

  private get isActive(): boolean {
    return this.active?.term.isHeld ?? false;
  }

  private get problem(): string | undefined {
    if (this.active && !this.isActive) return this.active.writer.problem;
    if (!this.state) return this.loadProblem;
    return (this.standby && (this.standby.watch.problem ?? this.elector?.problem)) ?? this.state.problem;
  }

  private get refusal(): HowdahError {
    const { title, isAutomatic } = this.options.ha;
    if (this.isActive) return new HowdahError("standby", `${title} has begun a new term.`);
    const { problem } = this;
    if (problem) return new HowdahError("standby", `${title} cannot act: ${problem}.`);
    return new HowdahError("standby", `${title} is the standby${isAutomatic ? "" : " until -transitionToActive"}.`);
  }

  private takeOrder({ user, identity }: Caller, { isToLead, lastsMs }: { isToLead: boolean; lastsMs: number }): void {
    const { userName, clock } = this.host;
    // A secure daemon's gate lets only administrators this far.
    if (!identity && user !== userName)
      throw new HowdahError("accessDenied", `Only ${userName}, who runs ${this.options.ha.title}, may do that.`);
    this.order = { isToLead, endMs: clock.monotonicMs() + lastsMs };
    this.changes.announce();
  }

  private async run(): Promise<void> {
    const { host, options } = this;
    for (let isBehind = false; ; ) {
      const state = await this.load(isBehind);
      if (!state) return;
      const quorum = new Quorum(host, options.ha, state.owner);
      const will = { changes: this.changes, isStopped: () => this.isStopped, wantsToLead: () => this.wantsToLead() };
      const standby = new Standby(quorum, state, will);
      [this.state, this.standby] = [state, standby];
      host.log.info(`${options.ha.title} stands by`);
      this.firstLoad.resolve();

      const writer = await standby.run();
      this.standby = undefined;
      if (writer) await this.lead(state, writer);
      [this.state, this.active, isBehind] = [undefined, undefined, standby.isBehind];
      this.elector?.withdraw();
      this.changes.announce();
      quorum.close();
      await state.close();
    }
  }

  private async load(isBehind: boolean): Promise<State | undefined> {
    for (this.loadProblem = "it is loading its state"; !this.isStopped; ) {
      try {
        return await this.options.load(isBehind);
      } catch (error) {
        if (!isError(error, "tryAgain")) throw error;
        const problem = error.message.replace(/\.$/, "");
        if (problem !== this.loadProblem) this.host.log.warn(`${this.options.ha.title} waits: ${problem}`);
        this.loadProblem = problem;
        await this.changes.next(loadRetryMs);
      }
    }
    return undefined;
  }

  private wantsToLead(): boolean {
    const [{ ha }, { elector }] = [this.options, this];
    const isWilling = this.host.clock.monotonicMs() < this.order.endMs ? this.order.isToLead : ha.isAutomatic;
    if (!elector) return isWilling;
    // One that could not use the lock must leave it to the others.
    if (isWilling && !this.standby?.watch.problem) elector.stand();
    else elector.withdraw();
    return elector.choice === "this";
  }

  private async lead(state: State, writer: QuorumWriter): Promise<void> {
    const { clock, log } = this.host;
    const [{ ha }, { elector }] = [this.options, this];
    const term = new Term(writer, ha.title);
    this.active = { term, writer };
    this.order.endMs = 0;
    state.lead(term);
    log.info(`${ha.title} is active, in epoch ${term.epoch}, from transaction ${term.lastTxId}`);
    for (let wasHeld = true; !writer.ending && !this.isStopped; ) {
      // Calls that wait for the journal learn here that the lease has lapsed.
      for (const changes of [writer.changes, this.changes]) changes.announce();
      await writer.changes.until(() => writer.ending !== undefined || term.isHeld !== wasHeld, writer.quorum.beatMs);
      if (!writer.ending && term.isHeld !== wasHeld)
        log.warn(wasHeld ? term.refusal.message : `${ha.title} acts again`);
      wasHeld = term.isHeld;
      if (elector?.choice === "another") writer.end("ZooKeeper has chosen another");
      else if (clock.monotonicMs() - writer.confirmedMs > 3 * ha.leaseMs) elector?.withdraw();
      else elector?.stand();
    }
    writer.end("it is stopping");
    log.warn(`${ha.title} is no longer active: ${writer.ending}`);
    const releasing = writer.onMajority(({ member, call }) => member.release(call));
    await Promise.allSettled([withDeadline(clock, releaseLimitMs, "they", releasing)]);
  }
}
