/**
 * Which of several masters is active. All are asked at once, and a standby holds the question, so a client hears of
 * a failover the moment that it happens. Silence alone never makes it leave a master: only a successor does.
 */
import {
  type Address,
  backoffMs,
  Changes,
  type Clock,
  formatAddress,
  HowdahError,
  isError,
  messageOf,
  sleep,
} from "@howdah/platform";
import type { Epoch } from "./generated/master";

export interface Target {
  address: Address;
  epoch: number;
}

interface Candidate {
  awaitActive(after: Epoch): Promise<Epoch>;
  close(): void;
}

interface FinderOptions {
  clock: Clock;
  role: string;
  addresses: Address[];
  dial(address: Address): Candidate;
  /** Hears that the master which was in use has been replaced. */
  onSuccessor(): void;
}

const searchMs = 2000;

export class MasterFinder {
  private active: Target | undefined;
  private readonly asked = new Map<Address, Candidate>();
  private readonly refusals = new Map<Address, unknown>();
  private readonly changes: Changes;
  private searchEndMs = 0;

  constructor(private readonly options: FinderOptions) {
    this.changes = new Changes(options.clock);
  }

  get known(): Target | undefined {
    return this.active;
  }

  /** Rejects as `unreachable` if none of them runs, and as `standby` if one may yet become active. */
  async find(): Promise<Target> {
    const { role, addresses } = this.options;
    if (this.active) return this.active;
    this.refusals.clear();
    this.search();
    await this.changes.until(() => this.active !== undefined || this.refusals.size === addresses.length, searchMs);
    if (this.active) return this.active;
    const denial = [...this.refusals.values()].find((refusal) => isError(refusal, "accessDenied"));
    if (denial) throw denial;
    const refusals = addresses.map(
      (address) => this.refusals.get(address) ?? new HowdahError("standby", `${formatAddress(address)} is silent.`),
    );
    const kind = refusals.some((refusal) => isError(refusal, "standby", "tryAgain")) ? "standby" : "unreachable";
    throw new HowdahError(kind, `No ${role} is active. ${refusals.map(messageOf).join(" ")}`);
  }

  /** Asks for a while: for any active master, or for the successor of the one that is known. */
  search(): void {
    this.searchEndMs = this.options.clock.monotonicMs() + searchMs;
    for (const address of this.options.addresses) {
      if (address !== this.active?.address && !this.asked.has(address)) void this.keepAsking(address);
    }
  }

  forget(epoch: number): void {
    if (this.active?.epoch === epoch) this.active = undefined;
  }

  stopAsking(): void {
    for (const candidate of this.asked.values()) candidate.close();
    this.asked.clear();
  }

  private async keepAsking(address: Address): Promise<void> {
    const { clock, dial } = this.options;
    const candidate = dial(address);
    const isWanted = (): boolean => this.asked.get(address) === candidate;
    this.asked.set(address, candidate);
    for (let failures = 0; isWanted() && clock.monotonicMs() < this.searchEndMs; ) {
      try {
        const { epoch } = await candidate.awaitActive({ epoch: this.active?.epoch ?? 0 });
        if (isWanted()) this.adopt({ address, epoch });
      } catch (error) {
        if (!isWanted()) return;
        this.refusals.set(address, error);
        this.changes.announce();
        if (!isError(error, "standby")) await sleep(clock, backoffMs(failures++));
      }
    }
    candidate.close();
    if (isWanted()) this.asked.delete(address);
  }

  private adopt(target: Target): void {
    const hadActive = this.active !== undefined;
    this.active = target;
    this.stopAsking();
    this.changes.announce();
    if (hadActive) this.options.onSuccessor();
  }
}
