import { mkdirSync } from "node:fs";
import { type Configuration, findSetting, settings } from "@howdah/config";
import type { Engine } from "../program";

// The system refuses to start a program with a much longer one.
const maxValueLength = 100_000;

/** A command gets every setting as a variable, under its old names too, with _ for all but letters and digits. */
export function commandEnvironment(
  config: Configuration,
  { facts, workspace }: Engine,
  given: Record<string, string>,
): Record<string, string | undefined> {
  const names = [...Object.values(settings), ...config.properties].map(({ name }) => name);
  const described = names.flatMap((name) => {
    const [setting, text] = [findSetting(name), config.text(name)];
    if (!text && !config.isSet(name)) return [];
    return [name, setting?.name ?? name, ...(setting?.aliases ?? [])].map((each) => [each, text ?? ""] as const);
  });
  const variables = [...described, ...facts].map(([name, value]) => [
    name.replace(/[^A-Za-z0-9]/g, "_"),
    value.slice(0, maxValueLength),
  ]);
  const TMPDIR = workspace.newScratchPath();
  mkdirSync(TMPDIR);
  return { ...process.env, ...Object.fromEntries(variables), TMPDIR, ...given };
}
