/**
 * Passes calls to whichever master is active, under the client's own ids, so that a repeated call still runs once.
 * When that master is lost or deposed, it hangs up, and the client sends again what is unanswered.
 */
import {
  type Address,
  type Cancel,
  type ErrorKind,
  every,
  formatAddress,
  HowdahError,
  isError,
  messageOf,
  withDeadline,
} from "@howdah/platform";
import {
  type Caller,
  finderOf,
  type Host,
  type Identity,
  type MasterFinder,
  type MessageStream,
  type Route,
} from "@howdah/rpc";
import { AnswerBatch, CallBatch, Multiplexer } from "@howdah/rpc/generated/rpc";

export interface Masters {
  role: string;
  address: Address[];
}

interface Upstream {
  stream: MessageStream;
  epoch: number;
}

const searchIntervalMs = 1000;
const connectLimitMs = 3000;

export class Forwarder {
  readonly role: string;
  readonly paths: string[];
  private readonly finder: MasterFinder | undefined;
  private readonly stopSearching: Cancel;
  private readonly streams = new Set<MessageStream>();

  constructor(
    private readonly host: Host,
    private readonly masters: Masters,
    services: Record<string, { path: string }>[],
  ) {
    const { role, address: addresses } = masters;
    this.role = role;
    this.paths = services.flatMap((service) => Object.values(service).map(({ path }) => path));
    if (addresses.length > 1)
      this.finder = finderOf(host, { role, addresses, user: host.userName }, () => this.hangUp());
    // It does not follow single calls, so it cannot tell when a master is slow. It keeps asking instead.
    this.stopSearching = every(host.clock, searchIntervalMs, () => this.finder?.search());
  }

  get active(): Address | undefined {
    return this.finder ? this.finder.known?.address : this.masters.address[0];
  }

  /** For callers that make each call as ordinary gRPC. */
  get plainRoutes(): Route[] {
    return this.paths.map((path) => ({ path, answer: (request, caller) => this.callOnce(path, request, caller) }));
  }

  /** Rejects when either side has hung up. */
  async serve(client: MessageStream): Promise<never> {
    let upstream: Upstream | undefined;
    const visit = this.host.gate?.meet(client.claim, client.remoteHost);
    try {
      for (;;) {
        const batch = CallBatch.decode(await client.receive());
        try {
          const identity = await visit?.identify();
          upstream ??= this.passAnswers(await this.dial(identity), client);
          await upstream.stream.send(CallBatch.encode({ ...batch, epoch: upstream.epoch }));
        } catch (error) {
          await client.send(refusals(batch, error));
        }
      }
    } finally {
      if (upstream) this.release(upstream);
    }
  }

  async callOnce(method: string, request: Buffer, caller: Caller): Promise<Buffer> {
    const upstream = await this.dial(caller.identity);
    try {
      const [calls, { stream, epoch }] = [[{ id: caller.callId, method, request }], upstream];
      await stream.send(CallBatch.encode({ ...caller, calls, brokenStreams: 0, epoch }));
      const [{ failure, response = Buffer.alloc(0) } = {}] = (await this.receive(upstream)).answers;
      if (failure) throw new HowdahError(failure.kind as ErrorKind, failure.message);
      return response;
    } finally {
      this.release(upstream);
    }
  }

  close(): void {
    this.stopSearching();
    this.finder?.stopAsking();
    this.hangUp();
  }

  private passAnswers(upstream: Upstream, client: MessageStream): Upstream {
    const pass = async (): Promise<never> => {
      for (;;) await client.send(AnswerBatch.encode({ ...(await this.receive(upstream)), isRelayed: true }));
    };
    pass().catch(() => client.close());
    return upstream;
  }

  private async dial(identity: Identity | undefined): Promise<Upstream> {
    const { clock, transport } = this.host;
    const { address, epoch } = (await this.finder?.find()) ?? { address: this.active as Address, epoch: 0 };
    const opening = transport.open(address, Multiplexer.exchange.path, identity && { kind: "for", identity });
    try {
      const stream = await withDeadline(clock, connectLimitMs, "it", opening);
      if (this.finder && this.finder.known?.epoch !== epoch) throw new HowdahError("standby", "another has taken over");
      this.streams.add(stream);
      return { stream, epoch };
    } catch (cause) {
      void Promise.allSettled([opening.then((late) => late.close())]);
      this.giveUp(epoch);
      const message = `The gateway cannot reach the ${this.role} at ${formatAddress(address)}: ${messageOf(cause)}.`;
      throw new HowdahError(this.finder ? "standby" : "unreachable", message, { cause });
    }
  }

  private async receive({ stream, epoch }: Upstream): Promise<AnswerBatch> {
    try {
      const batch = AnswerBatch.decode(await stream.receive());
      const refusal = batch.answers.find(({ failure }) => failure?.kind === "standby")?.failure;
      if (refusal) throw new HowdahError("standby", refusal.message);
      return batch;
    } catch (error) {
      // A stream that was closed from this side says nothing against the master.
      if (this.streams.has(stream)) this.giveUp(epoch);
      throw error;
    }
  }

  private giveUp(epoch: number): void {
    if (this.finder?.known?.epoch !== epoch) return;
    this.finder.forget(epoch);
    // With that master forgotten, nobody would tell its other clients of a successor.
    this.hangUp();
  }

  private release({ stream }: Upstream): void {
    this.streams.delete(stream);
    stream.close();
  }

  private hangUp(): void {
    for (const stream of this.streams) stream.close();
    this.streams.clear();
  }
}

/** These calls have gone nowhere, so while a master may yet become active, any of them can be made again. */
function refusals({ calls }: CallBatch, error: unknown): Buffer {
  const kind = isError(error, "standby", "tryAgain")
    ? "tryAgain"
    : isError(error, "accessDenied")
      ? "accessDenied"
      : "unreachable";
  const failure = { kind, message: messageOf(error) };
  const answers = calls.map(({ id }) => ({ id, response: Buffer.alloc(0), failure }));
  return AnswerBatch.encode({ answers, isRelayed: true });
}
