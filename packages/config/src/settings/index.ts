import type { Setting } from "../setting";
import { coreSettings } from "./core";
import { hdfsSettings } from "./hdfs";
import { jobFormatSettings } from "./job-formats";
import { mapReduceSettings } from "./mapreduce";
import { streamingSettings } from "./streaming";
import { taskFailureSettings } from "./task-failure";
import { yarnSettings } from "./yarn";

/** Every setting that has an effect. docs/settings.md is generated from these declarations. */
export const settings = {
  ...coreSettings,
  ...hdfsSettings,
  ...yarnSettings,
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

/** Finds a setting under any of its names, in any letter case. */
export function findSetting(name: string): Setting<unknown> | undefined {
  return settingsByName.get(name.toLowerCase());
}
