/** Clients that fight over two names. None may ever see a failure, and together they must see one order of events. */
import { settings } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import { type ErrorKind, isError } from "@howdah/platform";
import type { Machine } from "../machine";
import { type Call, findViolation } from "./linearizability";
import type { World } from "./world";

/** The mode of the directory under each name, or 0 where there is none. */
type State = number[];

type Outcome = Pick<Call<State>, "description" | "apply">;

const paths = ["/race/a", "/race/b"];

export class Race {
  private readonly histories: Call<State>[][] = [];
  private moments = 0;

  constructor(private readonly world: World) {}

  async run(machines: Machine[], goesOn: () => boolean): Promise<void> {
    // The first only looks. A change would hang on a deposed NameNode, and so lead it to the successor.
    await Promise.all(machines.map((machine, index) => this.compete(machine, index === 0 ? 1 : 0.3, goesOn)));
    const stuck = findViolation(this.histories, [0, 0]);
    if (stuck) throw new Error(`No order of the calls explains ${stuck.join(", or ")}`);
  }

  private async compete(machine: Machine, shareOfLooks: number, goesOn: () => boolean): Promise<void> {
    const { client, random, simulation, note } = this.world;
    const hdfs = client("hdfs", { [settings.retryTimeoutMs.name]: "30m" }, machine);
    const history: Call<State>[] = [];
    this.histories.push(history);
    await hdfs.makeDirectories("/race");
    while (goesOn()) {
      await simulation.sleep(random.pick([0, 200, 3000]) * random.fraction());
      const start = this.moments++;
      const { description, apply } = await (random.chance(shareOfLooks) ? look(hdfs) : this.meddle(hdfs));
      history.push({ start, end: this.moments++, description: `${machine.name}'s ${description} (${start})`, apply });
      note(`raced: ${history.at(-1)?.description}`);
    }
  }

  private meddle(hdfs: HdfsClient): Promise<Outcome> {
    const { random } = this.world;
    const index = random.below(2);
    const [path = "", otherPath = ""] = [paths[index], paths[1 - index]];
    const mode = 1 + random.below(0o777);
    const isThere = (state: State): boolean => state[index] !== 0;

    const changes = [
      () =>
        change(`mkdir ${path} ${mode}`, hdfs.makeDirectories(path, mode), {
          done: (state) => (isThere(state) ? state : state.with(index, mode)),
        }),
      () =>
        change(`claim ${path} ${mode}`, hdfs.nameNode.claimDirectory({ path, mode, needsParent: true }), {
          done: (state) => !isThere(state) && state.with(index, mode),
          alreadyExists: (state) => isThere(state) && state,
        }),
      () =>
        change(`chmod ${path} ${mode}`, hdfs.setAttributes(path, { mode }), {
          done: (state) => isThere(state) && state.with(index, mode),
          notFound: (state) => !isThere(state) && state,
        }),
      () =>
        change(`delete ${path}`, hdfs.delete(path), {
          done: (state, existed) => existed === isThere(state) && state.with(index, 0),
        }),
      () =>
        change(`rename ${path}`, hdfs.rename(path, otherPath), {
          done: (state) => isThere(state) && state[1 - index] === 0 && state.toReversed(),
          notFound: (state) => !isThere(state) && state,
          alreadyExists: (state) => state[1 - index] !== 0 && state,
        }),
    ];
    return random.pick(changes)();
  }
}

async function look(hdfs: HdfsClient): Promise<Outcome> {
  const entries = await hdfs.list("/race");
  const seen = paths.map((path) => entries.find((entry) => entry.path === path)?.mode ?? 0).join();
  return { description: `list: ${seen}`, apply: (state) => (state.join() === seen ? state : undefined) };
}

/** @param rules For each answer that the call may have, the state that follows, or false if it is the wrong answer. */
async function change<T>(
  description: string,
  calling: Promise<T>,
  rules: Partial<Record<"done" | ErrorKind, (state: State, result?: T) => State | false>>,
): Promise<Outcome> {
  const [answer, result] = await calling.then(
    (value) => ["done", value] as const,
    (error: unknown) => {
      if (!isError(error, ...(Object.keys(rules) as ErrorKind[]))) throw error;
      return [error.kind] as const;
    },
  );
  return { description: `${description}: ${answer}`, apply: (state) => rules[answer]?.(state, result) || undefined };
}
