/** Whether calls that overlapped could have taken effect one at a time, each between its start and its end. */

export interface Call<State> {
  /** Moments are numbered, so that no two are equal. */
  start: number;
  end: number;
  description: string;
  /** The state that follows, or undefined if the call could not have had its answer in this one. */
  apply(state: State): State | undefined;
}

/**
 * Gives the calls at which every order gets stuck, or undefined if there is an order.
 * @param histories Each client's calls, which do not overlap each other.
 */
export function findViolation<State>(histories: Call<State>[][], initial: State): string[] | undefined {
  type Prefix = { done: number[]; state: State };
  const nextCalls = ({ done }: Prefix): (Call<State> | undefined)[] =>
    histories.map((calls, client) => calls[done[client] ?? 0]);
  let prefixes: Prefix[] = [{ done: histories.map(() => 0), state: initial }];
  for (let left = histories.flat().length; left > 0; left--) {
    const longer = new Map<string, Prefix>();
    for (const prefix of prefixes) {
      const candidates = nextCalls(prefix);
      const firstEnd = Math.min(...candidates.flatMap((call) => call?.end ?? []));
      for (const [client, call] of candidates.entries()) {
        const state = call && call.start < firstEnd ? call.apply(prefix.state) : undefined;
        if (state === undefined) continue;
        const next = { done: prefix.done.with(client, (prefix.done[client] ?? 0) + 1), state };
        longer.set(JSON.stringify(next), next);
      }
    }
    if (longer.size === 0) return nextCalls(prefixes[0] as Prefix).flatMap((call) => call?.description ?? []);
    prefixes = [...longer.values()];
  }
  return undefined;
}
