/** What the console may do to a local cluster. */
import { settings } from "@howdah/config";
import type { LocalControls } from "@howdah/console";
import { HowdahError } from "@howdah/platform";
import { killDaemon, restartDaemon, signalDaemon } from "./control";
import { LocalCluster } from "./local-cluster";
import { processStateOf, webUrlOf } from "./processes";

export function controlsOf({ directory }: LocalCluster): LocalControls {
  return {
    async list() {
      // Workers may have been added since.
      const cluster = await LocalCluster.open(directory);
      return cluster.daemons.map((daemon) => ({
        name: daemon.name,
        role: daemon.role,
        key: daemon.own[settings.workerName.name] ?? daemon.id ?? "",
        rack: daemon.own[settings.workerRack.name],
        state: processStateOf(cluster, daemon),
        webUrl: webUrlOf(cluster, daemon),
      }));
    },
    async act(name, action) {
      if ((await LocalCluster.open(directory)).daemon(name).role === "gateway")
        throw new HowdahError("invalidArgument", "The console cannot do that to the gateway, which serves it.");
      if (action === "kill") return killDaemon(directory, name);
      if (action === "restart") return restartDaemon(directory, name);
      return signalDaemon(directory, name, action === "pause" ? "SIGSTOP" : "SIGCONT");
    },
  };
}
