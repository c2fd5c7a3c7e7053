import { HowdahError } from "@howdah/platform";

export const webHdfsRoot = "/webhdfs/v1";

/** The path and the parameters of a WebHDFS request. Names match in any letter case, and unknown ones are passed over. */
export class WebHdfsAddress {
  readonly path: string;
  private readonly given: (readonly [name: string, value: string])[];
  private readonly parameters: Map<string, string>;

  constructor(url: string) {
    const [, path = "", query] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
    try {
      // Unlike in the query, a + or a ; in the path stands for itself.
      this.path = decodeURIComponent(path.slice(webHdfsRoot.length)) || "/";
    } catch {
      throw new HowdahError("invalidArgument", `In ${path}, a % does not stand for a character. Write it as %25.`);
    }
    if (/\/\.\.?(\/|$)/.test(this.path)) throw new HowdahError("invalidArgument", `${this.path} has a "." or a "..".`);
    this.given = [...new URLSearchParams(query)].flatMap(([name, value]) =>
      value ? [[name.toLowerCase(), value] as const] : [],
    );
    this.parameters = new Map(this.given);
  }

  get operation(): string {
    return this.required("op").toUpperCase();
  }

  text(name: string): string | undefined {
    return this.parameters.get(name);
  }

  /** Of one that may be repeated. */
  all(wanted: string): string[] {
    return this.given.flatMap(([name, value]) => (name === wanted ? value : []));
  }

  required(name: string): string {
    return this.text(name) ?? refuseParameter(name, "it is missing");
  }

  flag(name: string): boolean | undefined {
    const value = this.matching(name, /^(true|false)$/i, "true or false");
    return value === undefined ? undefined : value.toLowerCase() === "true";
  }

  /** Java's clients say "null" for one that they leave open. */
  count(name: string, max = Number.MAX_SAFE_INTEGER): number | undefined {
    const value = this.matching(name, /^(\d{1,19}|null)$/, "a whole number");
    if (value === undefined || value === "null") return undefined;
    if (max < Number.MAX_SAFE_INTEGER && Number(value) > max) refuseParameter(name, `${value} is over ${max}`);
    return Math.min(Number(value), max);
  }

  /** -1 leaves a time as it is. */
  timeMs(name: string): number | undefined {
    return this.text(name) === "-1" ? undefined : this.count(name);
  }

  get mode(): number | undefined {
    const value = this.matching("permission", /^0*1?[0-7]{1,3}$/, "an octal mode up to 1777");
    return value === undefined ? undefined : Number.parseInt(value, 8);
  }

  matching(name: string, pattern: RegExp, allowed: string): string | undefined {
    const value = this.text(name);
    return value === undefined || pattern.test(value) ? value : refuseParameter(name, `"${value}" is not ${allowed}`);
  }

  /** The same request as the second of its two steps. fsspec edits it as text, and counts on `op` being in capitals. */
  secondStep(origin: string, added: Record<string, string> = {}): string {
    const query = new URLSearchParams({
      ...Object.fromEntries(this.parameters),
      ...added,
      op: this.operation,
      data: "true",
    });
    query.delete("noredirect");
    // A token is its user's own, whoever has asked for it.
    if (added.delegation) query.delete("doas");
    return `${origin}${webHdfsRoot}${escapePath(this.path)}?${query}`;
  }
}

export function escapePath(path: string): string {
  // fsspec turns a CREATE into an APPEND by replacing that word, wherever it stands.
  return path.split("/").map(encodeURIComponent).join("/").replaceAll("CREATE", "CREA%54E");
}

/** Java's client looks for these words. */
export function refuseParameter(name: string, problem: string): never {
  throw new HowdahError("invalidArgument", `Invalid value for webhdfs parameter "${name}": ${problem}`);
}
