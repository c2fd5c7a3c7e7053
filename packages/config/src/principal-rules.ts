/** `hadoop.security.auth_to_local`: which user a Kerberos principal is. */
import type { ValueType } from "./setting";

/** Gives the user, if the rule is for that principal. */
type Rule = (components: string[], realm: string, ownRealm: string) => string | undefined;

export type PrincipalMapping = (principal: string, ownRealm: string) => string | undefined;

const rulePattern = /\s*(?:DEFAULT|RULE:\[(\d+):([^\]]*)\](?:\(([^)]*)\))?(?:s\/([^/]*)\/([^/]*)\/(g)?)?\/?(L)?)/gy;

export const principalRules: ValueType<PrincipalMapping> = {
  allowed: "rules such as RULE:[1:$1@$0](.*@EXAMPLE.COM)s/@.*//, or DEFAULT, with white space between them",
  parse(value) {
    const found = [...value.matchAll(rulePattern)];
    if (found.map(([whole]) => whole).join("") !== value) return undefined;
    let rules: Rule[];
    try {
      rules = found.map(ruleOf);
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      throw error;
    }
    return (principal, ownRealm) => {
      const [name = "", realm = ""] = principal.split(/@(?=[^@]*$)/);
      return rules.map((rule) => rule(name.split("/"), realm, ownRealm)).find((user) => user !== undefined);
    };
  },
};

function ruleOf([, count, format, filter = ".*", from, to = "", flag, lowers]: RegExpMatchArray): Rule {
  if (format === undefined) return ([first], realm, ownRealm) => (realm === ownRealm ? first : undefined);
  const [wanted, replaced] = [RegExp(`^(?:${filter})$`), from === undefined ? undefined : RegExp(from, flag)];
  return (components, realm) => {
    const text = format.replace(/\$(\d+)/g, (_, index: string) => [realm, ...components][Number(index)] ?? "");
    if (components.length !== Number(count) || !wanted.test(text)) return undefined;
    const user = replaced ? text.replace(replaced, to) : text;
    return lowers ? user.toLowerCase() : user;
  };
}
