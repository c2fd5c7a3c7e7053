import { settings } from "@howdah/config";
import { killDaemon, restartDaemon, signalDaemon } from "../cluster/control";
import { dataDirectoriesOf, LocalCluster } from "../cluster/local-cluster";
import { processStateOf } from "../cluster/processes";
import { activeMasterIds } from "../cluster/status";
import { outputOf, runProgram } from "../programs";
import type { Arena } from "./arena";

export async function localArena(directory: string | undefined): Promise<Arena> {
  const cluster = await LocalCluster.open(directory);
  const config = await cluster.configuration();
  // Its gateway carries no traffic, and somebody may be watching through it.
  const members = cluster.daemons
    .filter(({ role }) => role !== "gateway")
    .map(({ name, role, own }) => ({
      name,
      roles: [role],
      workerNames: [own[settings.workerName.name] ?? []].flat(),
    }));
  return {
    confDirectory: cluster.path("conf"),
    members,
    kill: ({ name }) => killDaemon(directory, name),
    pause: ({ name }) => signalDaemon(directory, name, "SIGSTOP"),
    resume: ({ name }) => signalDaemon(directory, name, "SIGCONT"),
    restart: ({ name }) => restartDaemon(directory, name),
    isUp: async ({ name }) => processStateOf(cluster, cluster.daemon(name)) === "running",
    async activeMasters() {
      const ids = await activeMasterIds(cluster, config);
      return members.filter(({ name }) => ids.includes(cluster.daemon(name).id ?? ""));
    },
    onDisks({ name }, _uuid, script) {
      const directories = dataDirectoriesOf(cluster.daemon(name), config);
      return outputOf(runProgram(["sh", "-ec", script, "sh", ...directories], { isShielded: true }), name);
    },
  };
}
