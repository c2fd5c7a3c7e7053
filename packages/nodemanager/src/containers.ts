/** A container's life on its node: localize, launch, wait, report, clean up. Each one reports its exit once. */
import { join } from "node:path";
import type { Configuration } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { type Disk, messageOf, type ProcessGroup, withFile } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import type { ContainerExit, Grant, LaunchContext } from "@howdah/rpc/generated/yarn";
import { exitCodes, parseContainerId } from "@howdah/yarn-client";
import type { Directories } from "./directories";
import type { Launched, Launcher } from "./launcher";
import type { Limits, Verdict } from "./limits";
import { Localizer, type Unpack } from "./localizer";
import type { Logs } from "./logs";

interface ContainersOptions {
  host: Host;
  config: Configuration;
  directories: Directories;
  launcher: Launcher;
  limits: Limits;
  logs: Logs;
  unpack: Unpack;
  /** What every container on this node finds in its environment. */
  nodeVariables(): Record<string, string>;
  onExit(exit: ContainerExit): void;
}

interface LiveContainer {
  grant: Grant;
  group?: ProcessGroup;
  /** Set once it has been told to stop. */
  verdict?: Verdict;
  done?: Promise<void>;
}

const killDelayMs = 250;
const stderrTailBytes = 2000;
const rememberedApplications = 1000;

export class Containers {
  private readonly live = new Map<string, LiveContainer>();
  private readonly localizers = new Map<string, Localizer>();
  /** A grant is good for one start, and for none after a stop. */
  private readonly spent = new Set<string>();
  /** The latest applications to have ended, in case a start for one of them was held up on its way. */
  private readonly ended: string[] = [];

  constructor(private readonly options: ContainersOptions) {}

  get running(): Grant[] {
    return [...this.live.values()].map(({ grant }) => grant);
  }

  /** The ids of those whose files are here. */
  get applications(): string[] {
    return [...this.localizers.keys()];
  }

  start(grant: Grant, context: LaunchContext): void {
    const { containerId } = grant;
    if (this.spent.has(containerId) || this.ended.includes(grant.applicationId)) return;
    this.spent.add(containerId);
    const container: LiveContainer = { grant };
    this.live.set(containerId, container);
    container.done = this.run(grant, context, container)
      .catch(
        (error: unknown) => container.verdict ?? { exitCode: exitCodes.neverStarted, diagnostics: messageOf(error) },
      )
      .then((outcome) => {
        this.live.delete(containerId);
        this.options.host.log.info(`${containerId} ended with code ${outcome.exitCode}`);
        this.options.onExit({ containerId, ...outcome });
      });
  }

  stop(containerId: string, exitCode: number): void {
    const container = this.live.get(containerId);
    if (container) this.terminate(container, { exitCode, diagnostics: "" });
    else this.revoke(containerId, { exitCode, diagnostics: "" });
  }

  /** Ends a grant that has not been used. */
  revoke(containerId: string, verdict: Verdict): void {
    if (this.spent.has(containerId)) return;
    this.spent.add(containerId);
    this.options.host.log.info(`${containerId} was never started. ${verdict.diagnostics}`.trimEnd());
    this.options.onExit({ containerId, ...verdict });
  }

  serves(applicationId: string): boolean {
    return this.localizers.has(applicationId);
  }

  endApplication(applicationId: string): void {
    if (this.ended.push(applicationId) > rememberedApplications) this.ended.shift();
    void this.forget(applicationId);
  }

  private async forget(applicationId: string): Promise<void> {
    const { directories, logs, host } = this.options;
    this.localizers.get(applicationId)?.close();
    const remaining = [...this.live.values()].filter(({ grant }) => grant.applicationId === applicationId);
    for (const { grant } of remaining) this.stop(grant.containerId, exitCodes.aborted);
    await Promise.all(remaining.map(({ done }) => done));
    this.localizers.delete(applicationId);
    for (const id of this.spent) if (parseContainerId(id).applicationId === applicationId) this.spent.delete(id);
    await directories.discard(directories.ofApplication(applicationId));
    await logs.retire(applicationId).catch((error: unknown) => host.log.warn(`Cannot list logs: ${messageOf(error)}`));
  }

  /** Stops every container, and forgets every application. */
  async clear(): Promise<void> {
    await Promise.all(this.applications.map((applicationId) => this.forget(applicationId)));
  }

  private async run(grant: Grant, context: LaunchContext, container: LiveContainer): Promise<Verdict> {
    const { host, directories, launcher, limits, nodeVariables } = this.options;
    const { containerId, applicationId, user } = grant;
    const localizer = this.localizerFor(grant);
    const localDirectories = directories.ofApplication(applicationId);
    const directory = directories.place(applicationId, containerId);
    try {
      await Promise.all([directory, ...localDirectories].map((path) => host.disk.makeDirectory(path)));
      await localizer.link(context.resources, directory);
      if (container.verdict) return container.verdict;

      const identity = { CONTAINER_ID: containerId, USER: user, LOGNAME: user, HADOOP_USER_NAME: user };
      const places = { HOME: directory, PWD: directory, LOCAL_DIRS: localDirectories.join(",") };
      const launched = await launcher.launch(grant, context, directory, { ...nodeVariables(), ...identity, ...places });
      host.log.info(`Started ${containerId} for ${user}; its logs are in ${launched.logDirectory}`);
      container.group = launched.group;
      if (container.verdict) this.terminate(container, container.verdict);
      const stopWatching = limits.watch(launched, grant.resources.memoryMb, (verdict) =>
        this.terminate(container, verdict),
      );
      const wrapperCode = await launched.group.exited.finally(stopWatching);
      if (container.verdict) return container.verdict;
      // Only needed when it was the wrapper that was killed.
      launched.group.signal("SIGKILL");
      return await outcomeOf(host.disk, launched, wrapperCode);
    } finally {
      void directories.discard([directory]);
    }
  }

  private localizerFor({ applicationId, user }: Grant): Localizer {
    const { host, config, directories, unpack } = this.options;
    const place = (name: string): string => directories.place(applicationId, name);
    const localizer =
      this.localizers.get(applicationId) ??
      new Localizer(host.disk, new HdfsClient(host, config, { user, expectsPeer: true }), place, unpack);
    this.localizers.set(applicationId, localizer);
    return localizer;
  }

  private terminate(container: LiveContainer, verdict: Verdict): void {
    const { group } = container;
    container.verdict ??= verdict;
    group?.signal("SIGTERM");
    this.options.host.clock.after(killDelayMs, () => group?.signal("SIGKILL"));
  }
}

async function outcomeOf(disk: Disk, { logDirectory }: Launched, wrapperCode: number): Promise<Verdict> {
  const written = (await disk.readFile(join(logDirectory, "exitcode")))?.toString().trim();
  const exitCode = written ? Number(written) : wrapperCode;
  if (exitCode === 0) return { exitCode, diagnostics: "" };

  const stderrPath = join(logDirectory, "stderr");
  const size = await disk.sizeOf(stderrPath);
  const tail = Buffer.alloc(Math.min(size, stderrTailBytes));
  await withFile(disk.open(stderrPath, "read"), (file) => file.read(tail, size - tail.length));
  return { exitCode, diagnostics: size === 0 ? "" : `Its stderr ends:\n${tail.toString()}`.trimEnd() };
}
