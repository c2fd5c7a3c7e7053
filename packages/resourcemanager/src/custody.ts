/** On a secure cluster, each application has a token of its user. It is renewed while the application runs, and no longer. */
import type { Configuration } from "@howdah/config";
import { isError, messageOf } from "@howdah/platform";
import type { Caller, Host, RpcClient } from "@howdah/rpc";
import type { Credentials } from "@howdah/rpc/generated/security";
import type { ApplicationSecrets } from "@howdah/rpc/generated/yarn";
import { connectToAuthority } from "@howdah/security";
import type { Application } from "./application";

const retryMs = 2000;

export class Custody {
  private readonly authority: RpcClient<Credentials>;
  /** When each is to be renewed. It is infinite while a call is under way. */
  private readonly dueMs = new Map<Application, number>();

  /** @param onRelease Hears that an application has lost its secrets. */
  constructor(
    private readonly host: Host,
    config: Configuration,
    private readonly onRelease: (application: Application) => void,
  ) {
    this.authority = connectToAuthority(host, config, { user: host.userName, patienceMs: 30_000, expectsPeer: true });
  }

  /** What a task submits with its own token does not outlast that. */
  async issue({ user, identity }: Caller): Promise<ApplicationSecrets> {
    const request = { owner: user, renewer: this.host.userName, notAfterMs: identity?.notAfterMs };
    return { token: (await this.authority.issueToken(request)).text, key: this.host.random.bytes(32) };
  }

  keep(application: Application): void {
    if (application.secrets) this.dueMs.set(application, 0);
  }

  /** Of a submission that was refused. Nobody has seen the token, so it does no harm if this fails. */
  discard({ token }: ApplicationSecrets): void {
    void Promise.allSettled([this.authority.cancelToken({ text: token })]);
  }

  pass(): void {
    for (const [application, dueMs] of this.dueMs) {
      if (!Number.isFinite(dueMs) || (!application.isDone && dueMs > this.host.clock.nowMs())) continue;
      this.dueMs.set(application, Number.POSITIVE_INFINITY);
      void this.attend(application);
    }
  }

  close(): void {
    this.dueMs.clear();
    this.authority.close();
  }

  private async attend(application: Application): Promise<void> {
    const { clock, log } = this.host;
    const text = application.secrets?.token ?? "";
    let dueMs = Number.MAX_VALUE;
    try {
      if (application.isDone) {
        await this.authority.cancelToken({ text });
        application.secrets = undefined;
        if (this.dueMs.delete(application)) this.onRelease(application);
      } else dueMs = ((await this.authority.renewToken({ text })).expiresMs + clock.nowMs()) / 2;
    } catch (error) {
      if (this.dueMs.has(application))
        log.warn(`Cannot look after the token of ${application.id}: ${messageOf(error)}`);
      if (!isError(error, "accessDenied")) dueMs = clock.nowMs() + retryMs;
    }
    if (this.dueMs.has(application)) this.dueMs.set(application, dueMs);
  }
}
