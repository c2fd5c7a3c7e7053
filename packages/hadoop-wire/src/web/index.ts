/**
 * Hadoop's REST interfaces. Each is an ordinary client of the cluster wherever it runs, so a standby serves it as the
 * active master does, and the gateway serves them all.
 */

import type { Socket } from "node:net";
import type { Claim, Role } from "@howdah/platform";
import type { Monitored } from "../monitoring/readings";
import { addMonitoring } from "../monitoring/routes";
import { addWebHdfs } from "../webhdfs/routes";
import { addClusterRoutes } from "../yarn-rest/cluster-routes";
import { addHistoryRoutes } from "../yarn-rest/history-routes";
import { addLogLevel } from "./log-level";
import { type WebContext, webServer } from "./server";
import { addSignIn } from "./sign-in";

export { visitorOf } from "./admission";
export type { Monitored, WebContext };

export interface WebFront {
  accept(socket: Socket, claim?: Claim): void;
  close(): Promise<void>;
}

type Part = (context: WebContext) => unknown;

const partsByRole: Partial<Record<Role, Part[]>> = {
  namenode: [addWebHdfs],
  datanode: [addWebHdfs],
  resourcemanager: [addClusterRoutes],
  historyserver: [addHistoryRoutes],
  gateway: [addWebHdfs, addClusterRoutes, addHistoryRoutes],
};

export function startWebFront(context: Omit<WebContext, "app">, daemon: Monitored, ownPart?: Part): Promise<WebFront> {
  const common: Part[] = [addSignIn, addLogLevel, (own) => addMonitoring(own, daemon)];
  return webServer(context.host, context.config, (root) => {
    // Each part has its own way to read a body.
    for (const add of [...(partsByRole[context.role] ?? []), ...common, ...(ownPart ? [ownPart] : [])])
      void root.register(async (app) => void (await add({ ...context, app })));
  });
}
