/** What a web port serves: Hadoop's interfaces, and the console or the way to it. */
import { type Configuration, nameNodes, ownFileSystemUri, settings, webUrl } from "@howdah/config";
import { type Monitored, startWebFront, visitorOf, type WebContext, type WebFront } from "@howdah/hadoop-wire/web";
import { formatAddress, type Role } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { inPackage } from "../installation";
import type { WebPortOptions } from "./web-port";

const rolesWithConsole: Role[] = ["gateway", "namenode", "resourcemanager", "historyserver"];

export function openWebFront(host: Host, daemon: Monitored, { role, cluster }: WebPortOptions): Promise<WebFront> {
  const config = asClient(daemon.config, role);
  const elsewhere = role === "gateway" ? null : config.get(settings.consoleAddress);
  return startWebFront({ host, config, role }, daemon, async ({ app }: WebContext) => {
    if (elsewhere) {
      const url = `${webUrl(config, elsewhere)}/`;
      app.get("/", { config: { signInAt: url } }, (_, reply) => reply.redirect(url));
    } else if (!rolesWithConsole.includes(role))
      app.get(
        "/",
        async () => `This ${role} serves /health, /metrics, /jmx and /conf. The console is on the masters.\n`,
      );
    else {
      const local = cluster && (await import("../cluster/console-controls")).controlsOf(cluster);
      (await import("@howdah/console")).addConsole(app, {
        host,
        config,
        local,
        visitorOf,
        assets: inPackage("dist/console"),
      });
    }
  });
}

/** NameNodes and DataNodes may know each other by `dfs.namenode.rpc-address` alone, or serve another file system than the default. */
function asClient(config: Configuration, role: Role): Configuration {
  if (role === "namenode") return config.withDefaultFs(ownFileSystemUri(config));
  const [lone, other] = role === "datanode" ? nameNodes(config) : [];
  return lone && !other ? config.withDefaultFs(`hdfs://${formatAddress(lone.address)}`) : config;
}
