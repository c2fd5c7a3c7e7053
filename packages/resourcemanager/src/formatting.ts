import { join } from "node:path";
import { type Configuration, ownResourceManager, settings } from "@howdah/config";
import { formatJournal, surveyJournal } from "@howdah/journal";
import { HowdahError, makeDirectoryDurably } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { journalOwner } from "./shared-instance";

/** Sets aside all that the ResourceManagers have stored, and resolves with where that was. None of them may run. */
export async function formatStateStore(host: Host, given: Configuration): Promise<string> {
  const { config, ha } = ownResourceManager(given);
  if (!ha) return setAside(host, config.get(settings.resourceManagerDirectory));
  const states = await surveyJournal(host, ha);
  const stranger = states.find(({ owner }) => owner && owner !== journalOwner);
  if (stranger) throw new HowdahError("wrongCluster", `The journal ${ha.journal.name} belongs to ${stranger.owner}.`);
  await formatJournal(host, ha, { owner: journalOwner, txId: 0 }, states);
  return `the journal ${ha.journal.name}`;
}

async function setAside({ disk, clock }: Host, directory: string): Promise<string> {
  const old = join(directory, `replaced-${clock.nowMs()}`);
  await makeDirectoryDurably(disk, directory);
  const lock = await disk.lock(directory);
  try {
    await makeDirectoryDurably(disk, old);
    const present = await disk.list(directory);
    for (const name of ["edits", "VERSION"])
      if (present.includes(name)) await disk.rename(join(directory, name), join(old, name));
    await disk.syncDirectory(directory);
    return directory;
  } finally {
    await lock.release();
  }
}
