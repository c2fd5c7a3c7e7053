import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { settingOptions, type TestCluster } from "./cluster";
import { howdahScript, until } from "./commands";

/** `confDir` has the settings of a client that knows only the gateway. */
export async function startGateway(
  cluster: TestCluster,
  [port = 0, webPort = 0, ...dataNodePorts]: number[],
): Promise<{ confDir: string; stop(): Promise<void> }> {
  const own = settingOptions({
    "howdah.gateway.ports": port,
    "howdah.gateway.web-port": webPort,
    ...(dataNodePorts.length > 0 && { "howdah.gateway.datanode-ports": `${dataNodePorts[0]}-${dataNodePorts.at(-1)}` }),
  });
  const env = { ...process.env, HADOOP_CONF_DIR: cluster.confDir };
  const gateway = spawn(process.execPath, [howdahScript, "daemon", "gateway", ...own], { env, stdio: "ignore" });
  let confDir = "";
  await until("the gateway answers", async () => {
    const { stdout } = await cluster.howdah(["env", "--gateway", String(port)], {
      env: { HOME: cluster.scratch, HOWDAH_CREDENTIAL: join(cluster.confDir, "security/admin.pem") },
    });
    confDir = /HADOOP_CONF_DIR=(.*)/.exec(stdout)?.[1] ?? "";
    return confDir;
  });
  return { confDir, stop: async () => void (gateway.kill() && (await once(gateway, "close"))) };
}
