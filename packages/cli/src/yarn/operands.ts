import { priority } from "@howdah/config";
import { UsageError } from "../usage";

/** Every id of a job has its application's in it, so any of them will do. */
export function applicationIdIn(id: string | undefined): string {
  const numbers = /^(?:application|job|task|attempt|container(?:_e\d+)?)_(\d+_\d+)(_|$)/.exec(id?.trim() ?? "")?.[1];
  if (numbers) return `application_${numbers}`;
  throw new UsageError(id ? `${id} is not an id, such as application_1700000000000_0001` : "An id is missing");
}

export function parsePriority(text: string): number {
  const value = priority.parse(text.trim());
  if (value !== undefined) return value;
  throw new UsageError(`A priority is ${priority.allowed}, not ${text}`);
}
