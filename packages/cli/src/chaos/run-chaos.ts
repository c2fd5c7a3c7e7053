/** `howdah chaos`: chooses the cluster and the faults, and starts the trial. */
import { randomInt } from "node:crypto";
import { loadConfiguration } from "@howdah/api/environment";
import { HowdahError } from "@howdah/platform";
import { SeededRandom } from "@howdah/platform/seeded-random";
import type { Arena } from "./arena";
import { isDataNode } from "./arena";
import { composeArena } from "./compose-arena";
import { localArena } from "./local-arena";
import { blowByHand, schedule } from "./schedule";
import { Trial } from "./trial";

interface ChaosOptions {
  dir?: string;
  compose?: boolean;
  project?: string;
  fault?: string;
  target?: string;
  duration?: number;
  seed?: number;
}

const usualScheduleMs = 120_000;

/** Resolves with the exit code. */
export async function runChaos({
  dir,
  compose,
  project,
  fault,
  target,
  duration,
  seed = randomInt(1, 10_000),
}: ChaosOptions): Promise<number> {
  const arena = await (compose || project ? composeArena(project ?? "howdah") : localArena(dir));
  const random = new SeededRandom(String(seed));
  const blows = fault ? [blowByHand(arena, random, { fault, target, holdMs: duration })] : schedule(arena, random);
  await requireWhole(arena);
  const trial = new Trial(arena, await loadConfiguration([], arena.confDirectory), seed);
  return trial.run(blows, fault ? Number.POSITIVE_INFINITY : (duration ?? usualScheduleMs));
}

/** A second fault on top of one that is there already could cost the user's own data. */
async function requireWhole({ members, isUp }: Arena): Promise<void> {
  const down = [];
  for (const member of members) if (!(await isUp(member))) down.push(member.name);
  if (down.length > 0)
    throw new HowdahError("unreachable", `The cluster must be whole at first. Not up: ${down.join(", ")}.`);
  if (members.filter(isDataNode).length < 2)
    throw new HowdahError(
      "noDataNodes",
      "No cluster survives the loss of its only DataNode. Start it with more workers.",
    );
}
