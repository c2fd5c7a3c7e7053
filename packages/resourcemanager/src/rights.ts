/** Who may see an application, and who may kill or change it. */
import { type Configuration, hidesApplications } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { ApplicationReport } from "@howdah/rpc/generated/resourcemanager";
import type { Pass } from "@howdah/rpc/generated/rpc";
import { passFor } from "@howdah/security";
import type { Application } from "./application";
import type { HouseRules } from "./house-rules";
import { mayAdminister } from "./queues/admission";

export class Rights {
  private readonly hides: boolean;

  constructor(
    config: Configuration,
    private readonly rules: HouseRules,
  ) {
    this.hides = hidesApplications(config);
  }

  requireAdministrator(user: string): void {
    if (this.rules.people.administersYarn(user)) return;
    throw new HowdahError(
      "accessDenied",
      `Only who runs the ResourceManager, or is in yarn.admin.acl, may do that. ${user} is neither.`,
    );
  }

  /** @param deed Completes "cannot ... it". */
  requireControl(application: Application, user: string, deed: string): void {
    if (!this.mayControl(application, user)) throw refusal(application, user, deed);
  }

  seesAll(user: string): boolean {
    return !this.hides || this.rules.people.administersYarn(user);
  }

  /** Anybody may know that it is there, whose it is, and how far. */
  reportFor(application: Application, user: string): ApplicationReport {
    const { report } = application;
    if (this.maySee(application, user)) return { ...report };
    return { ...report, diagnostics: "", status: Buffer.alloc(0), master: undefined, launches: [], tags: "" };
  }

  passFor(application: Application, user: string): Pass {
    if (!this.maySee(application, user)) throw refusal(application, user, "see");
    if (!application.secrets) throw new HowdahError("notFound", `${application.id} has no master that takes a pass.`);
    return passFor(application.secrets.key, `${this.mayControl(application, user) ? "modifier" : "viewer"} ${user}`);
  }

  private maySee(application: Application, user: string): boolean {
    if (this.seesAll(user) || this.mayControl(application, user)) return true;
    return this.rules.people.mayShare(user, application.user, application.submission.viewers);
  }

  private mayControl({ user: owner, report, submission }: Application, user: string): boolean {
    const { plan, people } = this.rules;
    return people.mayShare(user, owner, submission.modifiers) || mayAdminister(plan, report.queue, people.called(user));
  }
}

function refusal({ id, user: owner }: Application, user: string, deed: string): HowdahError {
  return new HowdahError("accessDenied", `${id} belongs to ${owner}, so ${user} cannot ${deed} it.`);
}
