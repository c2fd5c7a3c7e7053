import type { Setting } from "../setting";
import { administrationSettings } from "./administration";
import { coreSettings } from "./core";
import { haSettings } from "./ha";
import { hdfsSettings } from "./hdfs";
import { jobFormatSettings } from "./job-formats";
import { mapReduceSettings } from "./mapreduce";
import { schedulerSettings } from "./schedulers";
import { securitySettings } from "./security";
import { stockClientSettings } from "./stock-clients";
import { streamingSettings } from "./streaming";
import { taskFailureSettings } from "./task-failure";
import { webSettings } from "./web";
import { yarnSettings } from "./yarn";

/** Every setting that has an effect. docs/settings.md is generated from these declarations. */
export const settings = {
  ...coreSettings,
  ...securitySettings,
  ...hdfsSettings,
  ...administrationSettings,
  ...yarnSettings,
  ...schedulerSettings,
  ...haSettings,
  ...stockClientSettings,
  ...webSettings,
  ...mapReduceSettings,
  ...taskFailureSettings,
  ...jobFormatSettings,
  ...streamingSettings,
};

export const settingsByName: ReadonlyMap<string, Setting<unknown>> = new Map(
  Object.values(settings).flatMap((setting) =>
    [setting.name, ...(setting.aliases ?? [])].map((name) => [name.toLowerCase(), setting] as const),
  ),
);

export const suffixedSettings: Setting<unknown>[] = Object.values(settings).filter(({ suffix }) => suffix);

/** Finds a setting under any of its names, in any letter case. With a suffix, it is a setting of its own. */
export function findSetting(given: string): Setting<unknown> | undefined {
  const name = given.toLowerCase();
  const known = settingsByName.get(name);
  const general = known ? undefined : generalSettingOf(name);
  return general ? { ...general, name } : known;
}

export function generalSettingOf(suffixedName: string): Setting<unknown> | undefined {
  return suffixedSettings.find(({ name }) => suffixedName.toLowerCase().startsWith(`${name}.`));
}
