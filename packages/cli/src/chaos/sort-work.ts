/** Runs terasorts, as a user would, and checks each one's order and checksum. */
import { settings } from "@howdah/config";
import type { HdfsClient } from "@howdah/hdfs-client";
import { HowdahError } from "@howdah/platform";
import { settingOptions } from "../generic-options";
import { commandScript } from "../installation";
import { outputOf, runProgram } from "../programs";

const rows = 400_000;

export class SortWork {
  rounds = 0;
  private checksum = "";

  constructor(
    private readonly hdfs: HdfsClient,
    private readonly directory: string,
    private readonly options: { confDirectory: string; replication: number },
  ) {}

  async prepare(): Promise<void> {
    const report = await this.job("teragen", String(rows), `${this.directory}/rows`);
    this.checksum = BigInt(/CHECKSUM=(\d+)/.exec(report)?.[1] ?? 0).toString(16);
  }

  async round(): Promise<void> {
    const { hdfs, directory } = this;
    const [sorted, report] = [`${directory}/sorted`, `${directory}/report`];
    await this.job("terasort", "-D", `${settings.reduces.name}=2`, `${directory}/rows`, sorted);
    await this.job("teravalidate", sorted, report);
    const found = String(await hdfs.readFile(`${report}/part-r-00000`));
    if (found !== `checksum\t${this.checksum}\n`) {
      throw new HowdahError(
        "corrupt",
        `${sorted} should have the checksum ${this.checksum} and no error, but: ${found}`,
      );
    }
    for (const path of [sorted, report]) await hdfs.delete(path, { recursive: true });
    this.rounds++;
  }

  /** Gives what it has printed. */
  private async job(name: string, ...args: string[]): Promise<string> {
    const { confDirectory, replication } = this.options;
    const options = settingOptions([`${settings.replication.name}=${replication}`, `${settings.maps.name}=4`]);
    const running = runProgram([process.execPath, commandScript, "job", name, ...options, ...args], {
      env: { HADOOP_CONF_DIR: confDirectory },
      isShielded: true,
    });
    await outputOf(running, name);
    return (await running).stderr;
  }
}
