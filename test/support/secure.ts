import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import type { Configuration } from "@howdah/config";
import type { Host } from "@howdah/rpc";
import { parseTokenFile } from "@howdah/security";
import { TestCluster } from "./cluster";
import { type Outcome, type RunOptions, succeeded, until } from "./commands";

interface WebRequest {
  as?: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

/** A secure local cluster with some users. */
export class SecureCluster extends TestCluster {
  static async withUsers(users: string[], ...options: string[]): Promise<SecureCluster> {
    const cluster = new SecureCluster();
    await succeeded(cluster.control("start", "--random-ports", "--secure", ...options));
    await cluster.addUsers(users);
    return cluster;
  }

  async addUsers(lines: string[]): Promise<void> {
    writeFileSync(join(this.scratch, "users"), lines.join("\n"));
    await succeeded(this.howdah(["security", "add-users", "users"]));
  }

  get authority(): string {
    return join(this.confDir, "security/ca.pem");
  }

  /** Of a user, of a daemon, or "admin". */
  credentialOf(name: string): string {
    const ofCluster = join(this.confDir, "security", `${name}.pem`);
    return existsSync(ofCluster) ? ofCluster : join(this.scratch, "credentials", `${name}.pem`);
  }

  /** As the administrator, whoever this process has become. */
  override howdah(args: string[], options: RunOptions = {}): Promise<Outcome> {
    return super.howdah(args, { ...options, env: { HOWDAH_CREDENTIAL: undefined, ...options.env } });
  }

  as(name: string, ...args: string[]): Promise<Outcome> {
    return this.howdah(args, { env: { HOWDAH_CREDENTIAL: this.credentialOf(name) } });
  }

  shellAs(name: string, script: string): Promise<Outcome> {
    return this.shell(`export HOWDAH_CREDENTIAL=${this.credentialOf(name)}\n${script}`);
  }

  /** From now on, all that this process connects to is shown that credential. */
  async become(name: string): Promise<{ host: Host; config: Configuration }> {
    process.env.HOWDAH_CREDENTIAL = this.credentialOf(name);
    const config = await loadConfiguration([], this.confDir);
    return { host: nodeHost(config), config };
  }

  web(
    url: string,
    { as, body, ...options }: WebRequest = {},
  ): Promise<{ status?: number; headers: object; body: string }> {
    const credential = as ? readFileSync(this.credentialOf(as)) : undefined;
    const keys = { ca: readFileSync(this.authority), key: credential, cert: credential };
    return new Promise((resolve, reject) => {
      request(new URL(url), { ...options, ...keys, agent: false }, async (answer) =>
        resolve({ status: answer.statusCode, headers: answer.headers, body: await text(answer) }),
      )
        .on("error", reject)
        .end(body);
    });
  }

  /** A job whose map has finished, and whose reduce waits until it is killed. */
  async startIdleJob(user: string, ...options: string[]): Promise<{ id: string; ended: Promise<Outcome> }> {
    await succeeded(this.shellAs(user, "echo | hdfs dfs -put - line"));
    const steps = ["-input", "line", "-output", "never", "-mapper", "echo record", "-reducer", "sleep 600"];
    const ended = this.as(
      user,
      "mapred",
      "streaming",
      "-D",
      "mapreduce.job.ubertask.enable=false",
      ...options,
      ...steps,
    );
    let id = "";
    await until("its map has finished", async () => {
      id = /application_\w+/.exec((await this.howdah(["yarn", "application", "-list"])).stdout)?.[0] ?? "";
      return (
        id &&
        /map\(\) completion: 1/.test(
          (await this.howdah(["mapred", "job", "-status", id.replace("application", "job")])).stdout,
        )
      );
    });
    return { id, ended };
  }

  /** All that NodeManagers have of an application. */
  filesOf(applicationId: string): string[] {
    return readdirSync(join(this.directory, "data"))
      .map((daemon) => join(this.directory, "data", daemon, "nm-local-dir/appcache", applicationId))
      .filter((home) => existsSync(home))
      .flatMap((home) =>
        [home, join(home, "output")].flatMap((each) => readdirSync(each).map((name) => join(each, name))),
      );
  }

  secretsOf(applicationId: string): { token: string; key: Buffer } {
    const path = this.filesOf(applicationId).find((each) => each.endsWith("container_tokens")) as string;
    const { token, secrets } = parseTokenFile(readFileSync(path), path);
    return { token, key: secrets["howdah.application"] as Buffer };
  }
}
