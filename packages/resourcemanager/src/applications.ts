/**
 * An application's life:  ACCEPTED -> RUNNING (its master registers) -> FINISHED (its master says so).
 * A master that exits without a word, or falls silent, puts it back to ACCEPTED for another, or at the limit makes it
 * FAILED. From the first two it may also go to KILLED, when a user asks.
 */
import { acl, type Configuration, settings } from "@howdah/config";
import { HowdahError, type Platform } from "@howdah/platform";
import type { ApplicationChange, ApplicationReport, Submission } from "@howdah/rpc/generated/resourcemanager";
import type { StateRecord, StoredApplication } from "@howdah/rpc/generated/resourcemanager-state";
import type { ApplicationSecrets, ContainerExit, Resources } from "@howdah/rpc/generated/yarn";
import { exitCodes } from "@howdah/yarn-client";
import { type Allocation, Application } from "./application";
import type { Cluster } from "./cluster";
import type { HouseRules } from "./house-rules";
import type { ApplicationIds } from "./ids";
import { admit, requireAllowedSize } from "./queues/admission";
import { everyQueue, lineageOf, type QueueRules, refuseUnknownQueue } from "./queues/plan";
import { containerSize, type SizeLimits } from "./scheduling/sizing";

// A master whose application is over may still tidy up before it exits.
const masterGraceMs = 10_000;

export class Applications {
  private readonly byId = new Map<string, Application>();
  private readonly byMasterToken = new Map<string, Application>();
  private readonly ended: Application[] = [];
  readonly limits: SizeLimits;
  /** Of those that have ended in this term. */
  readonly outcomes = { succeeded: 0, failed: 0, killed: 0 };
  private readonly maxEnded: number;
  private readonly maxAttempts: number;
  private readonly masterExpiryMs: number;

  constructor(
    private readonly platform: Platform,
    config: Configuration,
    private readonly cluster: Cluster,
    private readonly rules: HouseRules,
    private readonly keeping: { ids: ApplicationIds; save(record: StateRecord): void },
  ) {
    this.limits = { minMb: config.get(settings.minAllocationMb), maxMb: config.get(settings.maxAllocationMb) };
    this.maxEnded = config.get(settings.maxCompletedApplications);
    this.maxAttempts = config.get(settings.maxMasterAttempts);
    this.masterExpiryMs = config.get(settings.masterExpiryMs);
    cluster.onMasterGranted = (application) => this.save(application);
    cluster.onMasterExit = (application, exit) => this.masterExited(application, exit);
    cluster.onNodeLost = (node) => {
      for (const { visitedNodes, attempt } of this.byId.values()) {
        if (visitedNodes.has(node)) attempt.events.put({ kind: "nodeLost", nodeLost: node.info.uuid });
        // One that is only decommissioned must still hear when its files may go.
        if (cluster.findNode(node.info.uuid) !== node) visitedNodes.delete(node);
      }
    };
  }

  get all(): Application[] {
    return [...this.byId.values()];
  }

  /** The time in the ids of this start, which Hadoop calls the cluster's id. */
  get startedMs(): number {
    return this.keeping.ids.timesMs.at(-1) as number;
  }

  newId(): string {
    return this.keeping.ids.next();
  }

  find(id: string): Application | undefined {
    return this.byId.get(id);
  }

  get(id: string): Application {
    const application = this.byId.get(id);
    if (application) return application;
    const hint = this.keeping.ids.isIssued(id) ? "" : " It may have been restarted without its state since.";
    throw new HowdahError("notFound", `The ResourceManager does not know ${id}.${hint}`);
  }

  ofMaster(token: string): Application {
    const application = this.byMasterToken.get(token);
    if (!application)
      throw new HowdahError("notRegistered", "The ResourceManager has given up this ApplicationMaster.");
    application.attempt.silentMs = 0;
    return application;
  }

  sized(asked: Resources, nodes = this.cluster.nodes): Resources {
    return containerSize(asked, this.limits, nodes);
  }

  sizedFor({ report }: Application, asked: Resources, nodes = this.cluster.nodes): Resources {
    const size = this.sized(asked, nodes);
    requireAllowedSize(lineageOf(this.rules.plan, report.queue).at(-1) as QueueRules, size);
    return size;
  }

  change(application: Application, { queue: name, priority }: ApplicationChange): void {
    const { rules, cluster } = this;
    if (application.hasEnded) throw new HowdahError("invalidArgument", `${application.id} has ended.`);
    const queue = name === undefined ? application.report.queue : this.existingQueue(name);
    if (queue !== application.report.queue) {
      const others = [...cluster.allocator.applications].filter((other) => other !== application);
      const target = admit(rules.plan, queue, rules.people.called(application.user), others);
      const { submission, attempt, containers } = application;
      const held = [...containers].map(({ resources }) => resources);
      for (const size of [submission.masterResources, attempt.demand.usualSize, ...held])
        requireAllowedSize(target, size);
    }
    application.update({ queue, priority: this.allowedPriority(priority ?? application.report.priority) });
    this.save(application);
    cluster.schedule();
  }

  restore(stored: StoredApplication[]): Application[] {
    const restored = stored.map((each) => Application.restore(this.platform.clock, each));
    for (const application of restored) this.add(application);
    const ended = restored.filter(({ hasEnded }) => hasEnded).sort((a, b) => a.report.finishedMs - b.report.finishedMs);
    for (const application of ended) this.retire(application);
    return restored;
  }

  save(application: Application): void {
    this.keeping.save({ application: application.stored });
  }

  submit(submission: Submission, user: string, secrets?: ApplicationSecrets): void {
    const { applicationId, viewers = "", modifiers = "" } = submission;
    const known = this.byId.get(applicationId);
    if (known?.user === user) return;
    if (known) throw new HowdahError("alreadyExists", `${known.user} has submitted ${applicationId} already.`);
    const badAcl = [viewers, modifiers].find((text) => !acl.parse(text));
    if (badAcl) throw new HowdahError("invalidArgument", `"${badAcl}" is not an ACL: it must be ${acl.allowed}.`);
    if (!this.keeping.ids.isIssued(applicationId)) {
      throw new HowdahError("invalidArgument", `${applicationId} is not an id that this ResourceManager gave out.`);
    }
    const { clock, log } = this.platform;
    const { plan } = this.rules;
    const [owner, asked] = [this.rules.people.called(user), submission.queue?.trim()];
    // Hadoop's clients say "default" when their user has said nothing.
    const path = plan.place(owner, asked && asked !== "default" ? asked : undefined);
    const queue = admit(plan, path, owner, this.cluster.allocator.applications);
    const masterResources = this.sized(submission.masterResources);
    requireAllowedSize(queue, masterResources);
    const application = new Application(clock, { ...submission, masterResources }, user, this.newToken());
    application.update({ queue: path, priority: this.allowedPriority(submission.priority ?? queue.defaultPriority) });
    application.secrets = secrets;
    this.add(application);
    this.save(application);
    log.info(`Accepted ${applicationId} (${submission.name}) from ${user}, in ${path}`);
    this.cluster.schedule();
  }

  end(
    application: Application,
    outcome: Partial<ApplicationReport> & { state: "FINISHED" | "FAILED" | "KILLED" },
  ): void {
    if (application.hasEnded) return;
    const { cluster } = this;
    const isMasterAtWork = application.report.state === "RUNNING" && outcome.state !== "FAILED";
    application.endLaunch(outcome.diagnostics ?? "");
    application.update({ ...outcome, waitingFor: "", progress: 1, finishedMs: this.platform.clock.nowMs() });
    if (!isMasterAtWork) application.attempt.master = undefined;
    this.save(application);
    const fate = outcome.hasSucceeded ? "succeeded" : outcome.state === "KILLED" ? "killed" : "failed";
    this.outcomes[fate]++;
    this.platform.log[fate === "failed" ? "warn" : "info"](
      `${application.id} ${fate === "killed" ? "was" : "has"} ${fate}. ${outcome.diagnostics ?? ""}`.trimEnd(),
    );
    cluster.allocator.applications.delete(application);
    for (const container of application.containers) this.dismiss(container);
    cluster.forgetIfDone(application);
    cluster.schedule();
    this.retire(application);
  }

  /** Stops a container of an application that has ended. */
  dismiss(container: Allocation): void {
    const { containers, attempt } = container.application;
    const stop = (): void => {
      if (containers.has(container)) this.cluster.stopContainer(container, exitCodes.stoppedByResourceManager);
    };
    if (container.id === attempt.master?.id) this.platform.clock.after(masterGraceMs, stop);
    else stop();
  }

  expireSilentMasters(elapsedMs: number): void {
    for (const application of this.byId.values()) {
      const { attempt, hasEnded } = application;
      if (hasEnded || !attempt.master) continue;
      attempt.silentMs += elapsedMs;
      const limitMs = Math.min(this.masterExpiryMs, attempt.maxSilenceMs || this.masterExpiryMs);
      if (attempt.silentMs > limitMs) this.replaceMaster(application, `was silent for ${limitMs / 1000} s.`, true);
    }
  }

  private allowedPriority(priority: number): number {
    return Math.max(-100, Math.min(priority, this.rules.maxPriority));
  }

  /** A move makes no queue, so that a slip of the pen does not. */
  private existingQueue(name: string): string {
    const { plan } = this.rules;
    const path = plan.pathOf(name.trim());
    const inUse = [...this.cluster.allocator.applications].map(({ report }) => report.queue);
    const exists = path && [...everyQueue(plan.root).map((queue) => queue.path), ...inUse].includes(path);
    return exists ? path : refuseUnknownQueue(plan.root, name);
  }

  private add(application: Application): void {
    if (!application.hasEnded) this.cluster.allocator.applications.add(application);
    this.byId.set(application.id, application);
    this.byMasterToken.set(application.attempt.token, application);
  }

  private retire(application: Application): void {
    const { state, diagnostics } = application.report;
    if (state === "KILLED") application.attempt.events.put({ kind: "killed", killed: diagnostics });
    if (state === "FAILED") this.byMasterToken.delete(application.attempt.token);
    this.ended.push(application);
    for (const { id, attempt } of this.ended.splice(0, this.ended.length - this.maxEnded)) {
      this.byId.delete(id);
      this.byMasterToken.delete(attempt.token);
      this.keeping.save({ forgotten: id });
    }
  }

  private masterExited(application: Application, { exitCode, diagnostics }: ContainerExit): void {
    if (application.hasEnded) return;
    if (exitCode === exitCodes.aborted) this.replaceMaster(application, `was lost. ${diagnostics}`, false);
    else this.replaceMaster(application, `ended early, with exit code ${exitCode}. ${diagnostics}`, true);
  }

  private replaceMaster(application: Application, fate: string, isToBlame: boolean): void {
    const diagnostics = `The ApplicationMaster ${fate}`.trimEnd();
    const limit = Math.min(this.maxAttempts, application.submission.maxAttempts || this.maxAttempts);
    this.byMasterToken.delete(application.attempt.token);
    if (isToBlame && ++application.failedAttempts >= limit) {
      this.end(application, { state: "FAILED", diagnostics });
      return;
    }
    this.platform.log.warn(`${application.id} gets another master. ${diagnostics}`);
    for (const container of application.containers) {
      this.cluster.stopContainer(container, exitCodes.stoppedByResourceManager);
    }
    application.startNextAttempt(this.newToken(), diagnostics);
    this.save(application);
    this.byMasterToken.set(application.attempt.token, application);
    this.cluster.schedule();
  }

  private newToken(): string {
    return this.platform.random.bytes(24).toString("hex");
  }
}
