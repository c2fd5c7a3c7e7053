import { joinAcls } from "@howdah/config";
import { Changes, type Clock } from "@howdah/platform";
import type { ApplicationReport, HeldContainer, MasterEvent, Submission } from "@howdah/rpc/generated/resourcemanager";
import type { StoredApplication } from "@howdah/rpc/generated/resourcemanager-state";
import type { ApplicationSecrets, Resources } from "@howdah/rpc/generated/yarn";
import { anywhere, formatContainerId, hasEnded } from "@howdah/yarn-client";
import type { Node } from "./node";
import { Outbox } from "./outbox";
import { Demand } from "./scheduling/demand";

const rememberedLaunches = 20;

export interface Allocation {
  id: string;
  application: Application;
  attempt: Attempt;
  node: Node;
  resources: Resources;
  /** How much longer its master may take to start it. */
  grantLeftMs: number;
  /** Set once its node has been told to stop it. */
  stopCode?: number;
  stopReason?: string;
}

/** One run of an application's master, with all that it has asked for. */
export class Attempt {
  readonly demand = new Demand();
  readonly events: Outbox<MasterEvent>;
  /** Undefined until the master's own container is granted. */
  master: HeldContainer | undefined;
  avoidedNodes = new Set<string>();
  silentMs = 0;
  /** With 0, as usual. */
  maxSilenceMs = 0;
  private grantedContainers = 0;
  private isContested = false;

  constructor(
    clock: Clock,
    private readonly submission: Submission,
    readonly number: number,
    readonly token: string,
    master?: HeldContainer,
  ) {
    this.events = new Outbox(clock);
    this.master = master;
    if (!master) this.demand.set({ priority: 0, resources: submission.masterResources, place: anywhere, count: 1 });
  }

  /** Tells its master whether others have a better claim to its containers. */
  contest(isContested: boolean): void {
    if (isContested !== this.isContested) this.events.put({ kind: "contested", contested: isContested });
    this.isContested = isContested;
  }

  /** After this event, a master takes nothing for granted that it has told or been told. */
  restart(): void {
    this.events.put({ kind: "restarted", restarted: {} });
    this.isContested = false;
  }

  nextContainerId(epoch: number): string {
    const { applicationId } = this.submission;
    return formatContainerId({ applicationId, epoch, attempt: this.number, number: ++this.grantedContainers });
  }
}

export class Application {
  readonly id: string;
  readonly report: ApplicationReport;
  readonly changes: Changes;
  attempt: Attempt;
  failedAttempts = 0;
  /** On a secure cluster, for as long as any of it may run. */
  secrets: ApplicationSecrets | undefined;
  /** Those of earlier attempts count too, until they have ended. */
  readonly containers = new Set<Allocation>();
  /** The nodes that may hold its files. */
  readonly visitedNodes = new Set<Node>();

  static restore(clock: Clock, stored: StoredApplication): Application {
    const { submission, report, masterToken, master } = stored;
    const application = new Application(clock, submission, report.user, masterToken);
    Object.assign(application.report, report, { queue: report.queue || "root.default" });
    application.failedAttempts = stored.failedAttempts;
    application.secrets = stored.secrets;
    application.attempt = new Attempt(clock, submission, report.attempts, masterToken, master);
    application.attempt.maxSilenceMs = stored.maxSilenceMs;
    return application;
  }

  constructor(
    private readonly clock: Clock,
    readonly submission: Submission,
    readonly user: string,
    masterToken: string,
  ) {
    const { applicationId, name, type, tags = "" } = submission;
    this.id = applicationId;
    this.report = {
      applicationId,
      version: 1,
      name,
      type,
      user,
      state: "ACCEPTED",
      startedMs: clock.nowMs(),
      attempts: 1,
      progress: 0,
      status: Buffer.alloc(0),
      waitingFor: "",
      containers: 0,
      usedMemoryMb: 0,
      usedVcores: 0,
      tags,
      queue: "",
      priority: 0,
      launches: [],
      finishedMs: 0,
      hasSucceeded: false,
      diagnostics: "",
    };
    this.changes = new Changes(clock);
    this.attempt = new Attempt(clock, submission, 1, masterToken);
  }

  get hasEnded(): boolean {
    return hasEnded(this.report);
  }

  /** An ACL of who else may see it. */
  get viewers(): string | undefined {
    return joinAcls(this.submission.viewers, this.submission.modifiers).trimEnd() || undefined;
  }

  /** It has ended, and nothing of it runs. */
  get isDone(): boolean {
    return this.hasEnded && this.containers.size === 0;
  }

  /** Without what its nodes and its master will tell again. */
  get stored(): StoredApplication {
    const { submission, failedAttempts, attempt, hasEnded, secrets } = this;
    const status = hasEnded ? this.report.status : Buffer.alloc(0);
    const report = { ...this.report, status, waitingFor: "", containers: 0, usedMemoryMb: 0, usedVcores: 0 };
    const { token: masterToken, master, maxSilenceMs } = attempt;
    return { submission, report, failedAttempts, masterToken, master, maxSilenceMs, secrets };
  }

  launchMaster(containerId: string, { info }: Node): void {
    this.attempt.master = { id: containerId, nodeUuid: info.uuid };
    const [attempt, startedMs] = [this.attempt.number, this.clock.nowMs()];
    const launch = { attempt, containerId, node: info.address, startedMs, finishedMs: 0, diagnostics: "" };
    this.report.launches = [...this.report.launches, launch].slice(-rememberedLaunches);
  }

  endLaunch(diagnostics: string): void {
    this.report.launches = this.report.launches.map((launch) =>
      launch.finishedMs > 0 ? launch : { ...launch, finishedMs: this.clock.nowMs(), diagnostics },
    );
  }

  startNextAttempt(masterToken: string, diagnostics: string): void {
    this.endLaunch(diagnostics);
    const { number, master } = this.attempt;
    this.attempt = new Attempt(this.clock, this.submission, number + 1, masterToken);
    if (master) this.attempt.avoidedNodes.add(master.nodeUuid);
    this.update({ state: "ACCEPTED", attempts: number + 1, master: undefined, diagnostics });
  }

  hold(allocation: Allocation): void {
    this.containers.add(allocation);
    this.visitedNodes.add(allocation.node);
    this.report.containers++;
    this.report.usedMemoryMb += allocation.resources.memoryMb;
    this.report.usedVcores += allocation.resources.vcores;
  }

  letGo(allocation: Allocation): void {
    this.containers.delete(allocation);
    this.report.containers--;
    this.report.usedMemoryMb -= allocation.resources.memoryMb;
    this.report.usedVcores -= allocation.resources.vcores;
  }

  update(change: Partial<ApplicationReport>): void {
    Object.assign(this.report, change);
    this.report.version++;
    this.changes.announce();
  }
}
