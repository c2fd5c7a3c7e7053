/** What every call to the NameNode goes through, written once: identity, safe mode, retries, the journal. */
import { type Configuration, settings } from "@howdah/config";
import { HowdahError } from "@howdah/platform";
import type { Caller, Host } from "@howdah/rpc";
import type { Cluster } from "./cluster/cluster";
import type { Ledger } from "./ledger";
import type { Namespace } from "./namespace/namespace";
import { Access, type AccessPolicy, accessPolicy } from "./operations/access";
import { type Context, type MutationContext, NotYet } from "./operations/operation";

type Handler<Request, Response> = (request: Request, caller: Caller) => Promise<Response>;

const waitForDataNodesMs = 5000;

export class Calls {
  private readonly policy: AccessPolicy;
  private readonly minBlockSize: number;
  private readonly trashIntervalMs: number;

  constructor(
    private readonly platform: Host,
    config: Configuration,
    private readonly parts: { namespace: Namespace; cluster: Cluster; ledger: Ledger },
  ) {
    this.policy = accessPolicy(platform, config);
    this.minBlockSize = config.get(settings.minBlockSize);
    this.trashIntervalMs = config.get(settings.trashIntervalMs);
  }

  query<Request, Response>(operation: (context: Context, request: Request) => Response): Handler<Request, Response> {
    return this.durable((request, caller) => operation(this.contextFor(caller), request));
  }

  /** @param isByWriter A file that is half written waits for any safe mode to end, where a new change is refused. */
  mutation<Request, Response>(
    operation: (context: MutationContext, request: Request) => Response,
    { runsOnce = false, isByWriter = false } = {},
  ): Handler<Request, Response> {
    const { namespace, cluster, ledger } = this.parts;
    return this.durable((request, caller) => {
      const { clientId, callId } = caller;
      const remembersAnswer = runsOnce && clientId !== "";
      if (remembersAnswer) {
        const first = namespace.answers.find(clientId, callId);
        if (first !== undefined) return JSON.parse(first);
        if (namespace.answers.isSettled(clientId, callId)) throw new HowdahError("timedOut", "The call came too late.");
      }
      cluster.safeMode.check({ isPatient: isByWriter });
      return ledger.transact(() => operation(this.contextFor(caller), request), caller, { remembersAnswer });
    });
  }

  /**
   * For the superuser, in safe mode too.
   * @param showsNamespace If not, it is answered even by a NameNode that has lost its journal.
   */
  administration<Request, Response>(
    operation: (context: MutationContext, request: Request) => Response | Promise<Response>,
    { showsNamespace = true, isForAll = false } = {},
  ): Handler<Request, Response> {
    return async (request, caller) => {
      const context = this.contextFor(caller);
      if (!isForAll) context.access.requireSuperUser();
      const response = await operation(context, request);
      if (showsNamespace) await context.ledger.synced();
      return response;
    };
  }

  private contextFor({ user }: Caller): MutationContext {
    const { namespace, cluster, ledger } = this.parts;
    const access = new Access(user, this.policy, namespace);
    const { minBlockSize, trashIntervalMs } = this;
    return { namespace, cluster, access, minBlockSize, trashIntervalMs, ledger, edit: ledger.edit };
  }

  /** No answer, not even a read or an error, leaves before the edits that it may reflect are durable. */
  private durable<Request, Response>(
    handle: (request: Request, caller: Caller) => Response,
  ): Handler<Request, Response> {
    const { clock } = this.platform;
    const { cluster, ledger } = this.parts;
    return async (request, caller) => {
      const deadlineMs = clock.monotonicMs() + waitForDataNodesMs;
      for (;;) {
        try {
          return handle(request, caller);
        } catch (error) {
          if (!(error instanceof NotYet)) throw error;
          if (clock.monotonicMs() >= deadlineMs) throw error.otherwise;
          await cluster.reports.next(deadlineMs - clock.monotonicMs());
        } finally {
          await ledger.synced();
        }
      }
    };
  }
}
