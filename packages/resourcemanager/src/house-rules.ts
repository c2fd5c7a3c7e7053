/** What the administrator's files say: the queues, the members and their racks. A refresh that fails changes nothing. */

import { type Configuration, parseSiteFile, Roster, readSiteFile, type Site, settings } from "@howdah/config";
import { HowdahError, messageOf, type Platform } from "@howdah/platform";
import { People } from "@howdah/security";
import { capacityPlan } from "./queues/capacity-plan";
import { fairPlan } from "./queues/fair-plan";
import { fifoPlan } from "./queues/fifo-plan";
import type { Plan } from "./queues/plan";

export class HouseRules {
  plan!: Plan;
  people!: People;
  readonly roster: Roster;
  private config!: Configuration;
  /** As it was when last looked at, whether it was right or not. */
  private fairFileText = "";

  static async read(platform: Platform, site: Site): Promise<HouseRules> {
    const rules = new HouseRules(platform, site);
    await rules.refreshQueues();
    await rules.roster.refresh();
    return rules;
  }

  private constructor(
    private readonly platform: Platform,
    private readonly site: Site,
  ) {
    this.roster = new Roster(platform, site, {
      include: settings.includedNodeManagers,
      exclude: settings.excludedNodeManagers,
    });
  }

  get maxPriority(): number {
    return this.config.get(settings.maxPriority);
  }

  async refreshQueues(): Promise<void> {
    const config = await this.site.reload();
    const plan = await this.readPlan(config);
    for (const warning of plan.warnings) this.platform.log.warn(warning);
    [this.plan, this.config, this.people] = [plan, config, new People(this.platform, config)];
  }

  /** Resolves with whether the queues have changed. Nobody waits for it, so a failure is only logged. */
  async followFairFile(): Promise<boolean> {
    if (this.plan.scheduler !== "fair") return false;
    try {
      const { path, bytes } = await readSiteFile(this.platform.disk, this.site, this.config.get(settings.fairFile));
      // An editor may have emptied or removed it for a moment.
      if (!bytes?.length || bytes.toString() === this.fairFileText) return false;
      await this.refreshQueues();
      this.platform.log.info(`Read ${path} again`);
      return true;
    } catch (error) {
      this.platform.log.warn(`The queues stay as they were. ${messageOf(error)}`);
      return false;
    }
  }

  private async readPlan(config: Configuration): Promise<Plan> {
    const [{ disk }, { site }] = [this.platform, this];
    const scheduler = config.get(settings.scheduler);
    if (scheduler === "fifo") return fifoPlan();
    if (scheduler === "capacity") {
      const { path, bytes } = await readSiteFile(disk, site, "capacity-scheduler.xml");
      this.requireWhole({ path, bytes });
      return capacityPlan(config.with(bytes ? parseSiteFile(bytes, path) : []));
    }
    const file = await readSiteFile(disk, site, config.get(settings.fairFile));
    this.fairFileText = file.bytes?.toString() ?? "";
    if (!file.bytes && config.isSet(settings.fairFile.name))
      throw new HowdahError("badSetting", `${settings.fairFile.name} names ${file.path}, which does not exist.`);
    this.requireWhole(file);
    return fairPlan(config, file);
  }

  /** At a start an empty file says nothing. Later it would remove every queue, and is more likely a failed save. */
  private requireWhole({ path, bytes }: { path: string; bytes: Buffer | undefined }): void {
    if (this.plan && bytes?.toString().trim() === "") throw new HowdahError("badSetting", `${path} is empty.`);
  }
}
