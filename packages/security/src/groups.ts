import type { Clock } from "@howdah/platform";

/** The machine's groups of each user. They are fetched when a call is admitted, since a decision cannot wait for them. */
export class GroupCache {
  private readonly byUser = new Map<string, { names: string[]; askedMs: number; asking: Promise<void> }>();

  constructor(
    private readonly clock: Clock,
    private readonly ask: (user: string) => Promise<string[]>,
  ) {}

  known(user: string): string[] {
    return this.byUser.get(user)?.names ?? [];
  }

  /** If the machine cannot say, it rejects: a user without groups could slip past a list of those who are blocked. */
  load(user: string, maxAgeMs: number): Promise<void> {
    const [entry, askedMs] = [this.byUser.get(user), this.clock.monotonicMs()];
    if (entry && askedMs - entry.askedMs < maxAgeMs) return entry.asking;
    const asking = this.ask(user).then(
      (names) => void this.byUser.set(user, { names, askedMs, asking }),
      (error: unknown) => {
        this.byUser.delete(user);
        throw error;
      },
    );
    this.byUser.set(user, { names: this.known(user), askedMs, asking });
    return asking;
  }

  outdate(): void {
    for (const entry of this.byUser.values()) entry.askedMs = Number.NEGATIVE_INFINITY;
  }
}
