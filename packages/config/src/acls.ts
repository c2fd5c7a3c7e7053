/** Hadoop's lists of who may: users, a space, and groups. */
import type { ValueType } from "./setting";

export interface User {
  name: string;
  groups: string[];
}

export type Acl = (user: User) => boolean;

/** "*" among either stands for all. */
export function namesInAcl(text: string): { users: string[]; groups: string[] } | undefined {
  // On a line of its own, its leading space is only indentation.
  const line = (text.includes("\n") ? text.trim() : text.trimEnd()).replace(/\s*,\s*/g, ",");
  const [users = [], groups = [], extra] = line.split(/\s+/).map((list) => list.split(",").filter(Boolean));
  return extra ? undefined : { users, groups };
}

export const acl: ValueType<Acl> = {
  allowed: 'users, a space and groups, such as "ann,bob staff", or * for all',
  keepsSpaces: true,
  parse(value) {
    const names = namesInAcl(value);
    if (!names) return undefined;
    const { users, groups } = names;
    if ([...users, ...groups].includes("*")) return () => true;
    return (user) => users.includes(user.name) || user.groups.some((group) => groups.includes(group));
  },
};

/** The text of a list that admits whom any of these does. */
export function joinAcls(...texts: (string | undefined)[]): string {
  const all = texts.flatMap((text) => namesInAcl(text ?? "") ?? []);
  return [all.flatMap(({ users }) => users), all.flatMap(({ groups }) => groups)].join(" ");
}
