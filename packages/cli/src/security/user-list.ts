import { meaningfulLines, valueTypes } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import { isUserName } from "@howdah/security";

export interface ListedUser {
  name: string;
  /** Without one, the quota stays as it is. */
  bytes?: number;
  names?: number;
}

const heading = /^(users?|(user[_-]?)?names?|logins?|accounts?)$/i;

/** A line is a name, a space quota and a name quota, with spaces or commas between them. "-" stands for no change. */
export function parseUserList(bytes: Buffer, path: string): ListedUser[] {
  const users = new Map<string, ListedUser>();
  for (const { number, text } of meaningfulLines(bytes, path)) {
    const refuse = (problem: string): never => {
      throw new HowdahError("invalidArgument", `${path}, line ${number}: ${problem}.`);
    };
    const [name = "", space, count, ...extra] = text
      .split(/\s*[,;]\s*|\s+/)
      .map((field) => field.replace(/^"(.*)"$/, "$1"));
    if ((!name && !space && !count) || (users.size === 0 && heading.test(name))) continue;
    // As a number of bytes, it would be no room at all.
    if (/^\d{1,5}$/.test(space ?? ""))
      refuse(`the space quota needs its unit, with no space before that, as in ${space}g`);
    const quota = (word: string | undefined, type: typeof valueTypes.size): number | undefined =>
      !word || word === "-" ? undefined : type.parse(word) || refuse(`"${word}" is not ${type.allowed}`);
    if (!isUserName(name)) refuse(`"${name}" is not a user's name`);
    if (extra.some(Boolean)) refuse("there is more than a name, a space quota and a name quota");
    // Their credentials would be one file on some disks.
    if (users.has(name.toLowerCase())) refuse(`${name} is listed twice`);
    users.set(name.toLowerCase(), {
      name,
      bytes: quota(space, valueTypes.size),
      names: quota(count, valueTypes.integer(1)),
    });
  }
  if (users.size === 0) throw new HowdahError("invalidArgument", `${path} lists nobody.`);
  return [...users.values()];
}
