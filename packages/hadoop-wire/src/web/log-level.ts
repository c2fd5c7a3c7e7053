import { HowdahError } from "@howdah/platform";
import { refuseOtherSite } from "./other-sites";
import type { WebContext } from "./server";

/** What `hadoop daemonlog` asks. Hadoop's own prints the lines that start with the mark, less their tags. */
export function addLogLevel({ app, host: { log } }: WebContext): void {
  app.get("/logLevel", async ({ url, headers, ip }, reply) => {
    const query = new URL(url, "http://daemon").searchParams;
    const [name, level] = [query.get("log") ?? "root", query.get("level")];
    if (!log.levels) throw new HowdahError("notFound", "The levels of this log cannot be changed.");
    if (!/^[\w.$-]+$/.test(name)) throw new HowdahError("invalidArgument", "log must be a name such as root.");
    // An image on any page could ask for this, and has no Origin.
    const isTyped = ["none", "same-origin"].includes(String(headers["sec-fetch-site"]));
    if (level && headers["user-agent"]?.startsWith("Mozilla/") && !isTyped) refuseOtherSite();
    // It is noted first, since the new level may hide it.
    if (level) log.warn(`${ip} sets the level of the log ${name} to ${JSON.stringify(level)}`);
    if (level) log.levels.set(name, level);
    const effective = log.levels.get(name);
    const lines = [
      `Submitted Class Name: ${name}`,
      ...(level ? [`Setting Level to ${effective}`] : []),
      `Effective Level: ${effective}`,
    ];
    return reply.type("text/html").send(lines.map((line) => `<!-- OUTPUT -->${line}<br />\n`).join(""));
  });
}
