import { checkVersion } from "@howdah/platform";
import { StateRecord, type StoredApplication, type StoredStart } from "@howdah/rpc/generated/resourcemanager-state";

export const stateFormat = { name: "ResourceManager state", version: 1 };

const startKey = "";

/** The latest record on each subject, which is all that the journal amounts to. */
export class Records {
  /** How many it has had, replaced ones too. */
  count = 0;
  private readonly latest = new Map<string, Buffer>();

  get all(): Buffer[] {
    return [...this.latest.values()];
  }

  get size(): number {
    return this.latest.size;
  }

  take(record: Buffer): void {
    const { start, application, forgotten } = StateRecord.decode(record);
    if (start) checkVersion(stateFormat, start.version, "The journal");
    const key = start ? startKey : application?.submission.applicationId;
    // A copy, so that it does not hold on to the whole batch that it came in.
    if (key !== undefined) this.latest.set(key, Buffer.from(record));
    if (forgotten) this.latest.delete(forgotten);
    this.count++;
  }

  /** The applications come in the order of their submission. */
  read(): { start: StoredStart | undefined; applications: StoredApplication[] } {
    const records = this.all.map((record) => StateRecord.decode(record));
    const applications = records.flatMap(({ application }) => application ?? []);
    applications.sort((a, b) => a.report.startedMs - b.report.startedMs);
    return { start: records.find(({ start }) => start)?.start, applications };
  }
}
