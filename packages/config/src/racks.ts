/** Which rack a worker is in: what the masters' table or script says, or else what the worker itself does. */
import { resolve } from "node:path";
import { messageOf, type Platform } from "@howdah/platform";
import type { Configuration } from "./configuration";
import { meaningfulLines, namesWorker, type WorkerNames, warnOfUnknown } from "./host-lists";
import { refuse } from "./refuse";
import { settings } from "./settings";
import { readSiteFile, type Site } from "./site";

const { rackTable, rackScript, workerRack } = settings;

export class Racks {
  static async read(platform: Platform, site: Site, config: Configuration): Promise<Racks> {
    const [table, script] = [config.get(rackTable), config.get(rackScript)];
    const [tableFile, scriptFile] = [
      table ? await readSiteFile(platform.disk, site, table) : undefined,
      script ? await readSiteFile(platform.disk, site, script) : undefined,
    ];
    for (const file of [tableFile, scriptFile]) if (file && !file.bytes) refuse(`${file.path} does not exist.`);
    if (scriptFile && /^(\uFEFF#!|#!.*\r\n)/.test(String(scriptFile.bytes)))
      refuse(`${scriptFile.path} cannot run. Save it with Unix line ends (LF), and without a byte-order mark.`);
    return new Racks(platform, site, tableFile?.bytes ? parseTable(tableFile.bytes, tableFile.path) : [], script);
  }

  private constructor(
    private readonly platform: Platform,
    private readonly site: Site,
    private readonly table: { entry: string; rack: string }[],
    private readonly script: string | null,
  ) {}

  /** A table may well list hosts that are yet to come, so it speaks only while some worker is not listed. */
  warningsAbout(workers: WorkerNames[]): string[] {
    const entries = this.table.map(({ entry }) => entry);
    const areAllListed = workers.every((worker) => entries.some((entry) => namesWorker(entry, worker)));
    return areAllListed ? [] : warnOfUnknown("The rack table", entries, workers);
  }

  async of(worker: WorkerNames, ownRack: string): Promise<string> {
    const listed = this.table.find(({ entry }) => namesWorker(entry, worker));
    if (listed || !this.script) return listed?.rack ?? ownRack;
    const path = resolve(this.site.directory, this.script);
    try {
      // Some scripts know addresses, and others names.
      for (const name of new Set([worker.host, worker.name])) {
        const answer = (await this.site.runScript(path, [name])).trim();
        const rack = parseRack(answer) ?? refuse(`It printed "${answer}", which is not a rack such as /rack-1.`);
        if (!/^\/default(-|\/)rack$/.test(rack)) return rack;
      }
    } catch (error) {
      this.platform.log.warn(
        `${path} gives no rack for ${worker.name}, which stays in ${ownRack}. ${messageOf(error)}`,
      );
    }
    return ownRack;
  }
}

function parseTable(bytes: Buffer, path: string): { entry: string; rack: string }[] {
  const racks = new Map<string, string>();
  for (const { number, text } of meaningfulLines(bytes, path)) {
    const [host = "", given = "", extra] = text.split(/\s+/);
    const [rack, earlier] = [extra === undefined ? parseRack(given) : undefined, racks.get(host.toLowerCase())];
    if (!rack) refuse(`${path}, line ${number}: "${text}" is not a host and then its rack.`);
    if (earlier && earlier !== rack) refuse(`${path}, line ${number}: ${host} is in ${earlier} already.`);
    racks.set(host.toLowerCase(), rack);
  }
  return [...racks].map(([entry, rack]) => ({ entry, rack }));
}

function parseRack(text: string): string | undefined {
  return workerRack.type.parse(`/${text.replace(/^\/|\/$/g, "")}`);
}
