/** What every daemon tells its monitors. */
import { formatSiteFile, type Property, settings, shownValue, workerName } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { WebContext } from "../web/server";
import { beansOf, matching } from "./jmx";
import { registryOf } from "./prometheus";
import { figuresOf, type Monitored, problemOf } from "./readings";

export function addMonitoring(context: WebContext, daemon: Monitored): void {
  const { app, role } = context;
  const { config } = daemon;
  const queryOf = (url: string): URLSearchParams => new URL(url, "http://daemon").searchParams;

  app.get("/health", async (_, reply) => {
    const problem = await problemOf(context, daemon);
    return reply.code(problem ? 503 : 200).send({ role, isHealthy: !problem, problem });
  });

  app.get("/metrics", async (_, reply) => {
    const registry = registryOf(role, await figuresOf(context, daemon));
    return reply.type(registry.contentType).send(await registry.metrics());
  });

  app.get("/jmx", async ({ url }) => {
    const query = queryOf(url);
    const [pattern = "*:*", attribute] = (query.get("get") ?? query.get("qry"))?.split("::") ?? [];
    const nodeName = [workerName(config), config.get(settings.dataNodeAddress).port].filter(Boolean).join("-");
    const beans = matching(beansOf(role, await figuresOf(context, daemon), nodeName), pattern);
    if (attribute === undefined) return { beans };
    if (!beans.some((bean) => Object.hasOwn(bean, attribute)))
      throw new HowdahError("notFound", `${pattern} has no attribute ${attribute}.`);
    return { beans: beans.map((bean) => ({ name: bean.name, [attribute]: bean[attribute] })) };
  });

  app.get("/conf", async ({ url, headers }, reply) => {
    const query = queryOf(url);
    const unset = Object.values(settings).filter(({ name }) => !config.isSet(name) && config.text(name));
    const all: Property[] = [
      ...config.expandedProperties,
      ...unset.map(({ name }) => ({ name, value: config.text(name) ?? "", source: "the defaults" })),
    ];
    const wanted = query.get("name");
    const shown = all
      .filter(({ name }) => name === (wanted ?? name))
      .map((property) => ({ ...property, value: shownValue(property) }));
    if (shown.length === 0) throw new HowdahError("notFound", `Property ${wanted} not found`);
    if (!/json/i.test(query.get("format") ?? headers.accept ?? ""))
      return reply.type("text/xml; charset=utf-8").send(formatSiteFile(shown));
    const properties = shown.map(({ name, value, source, final = false }) => ({
      key: name,
      value,
      isFinal: final,
      resource: source,
    }));
    return wanted ? { property: properties[0] } : { properties };
  });
}
