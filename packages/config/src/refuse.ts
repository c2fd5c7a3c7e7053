import { HowdahError } from "@howdah/platform";

export function refuse(problem: string): never {
  throw new HowdahError("badSetting", problem);
}
