import { readFileSync } from "node:fs";
import { loadConfiguration, settingsDirectory } from "@howdah/api/environment";
import { adviseOn, type Configuration, type Property, parseAssignment, parseSiteFile } from "@howdah/config";
import { readEnvironmentFiles } from "./environment-files";
import { warn } from "./output";

/** Advice on the site files comes once, when a daemon starts. A command speaks only of what was typed. */
export async function commandSettings(
  assignments: string[],
  confFiles: string[] = [],
): Promise<{ config: Configuration; typed: Property[] }> {
  const typed = [
    ...confFiles.flatMap((path) => parseSiteFile(readFileSync(path), path)),
    ...assignments.map(parseAssignment),
  ];
  Object.assign(process.env, readEnvironmentFiles(settingsDirectory()));
  const config = await loadConfiguration(typed);
  for (const advice of [...adviseOn(typed, config.properties), ...config.overruled(typed)]) warn(advice);
  return { config, typed };
}
