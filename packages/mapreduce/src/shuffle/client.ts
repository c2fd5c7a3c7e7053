import {
  type Address,
  type ByteStream,
  formatAddress,
  HowdahError,
  messageOf,
  type Platform,
  withDeadline,
} from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { SegmentReply, SegmentRequest } from "@howdah/rpc/generated/mapreduce";
import { signSegmentRequest } from "@howdah/security";
import { receiveMessage, sendMessage } from "./messages";

/** The fault lies with a map's output, or with the way to its node. */
export class FetchFailure extends HowdahError {
  constructor(
    message: string,
    readonly isUnreachable: boolean,
  ) {
    super("ioFailure", message);
  }
}

type Receive<T> = (length: number, read: (target: Buffer) => Promise<void>) => Promise<T>;

/** Asks shuffle services for segments, over connections that it keeps open. */
export class ShuffleClient {
  private readonly idleStreams = new Map<string, ByteStream[]>();
  private readonly salts = new Map<string, Buffer>();

  constructor(
    private readonly platform: Platform & Pick<Host, "applicationKey">,
    private readonly timeoutMs: number,
  ) {}

  /** @param receive Must read all of the segment. */
  async download<T>(address: Address, request: SegmentRequest, receive: Receive<T>): Promise<T> {
    const { clock, network } = this.platform;
    const service = formatAddress(address);
    const subject = `Cannot fetch from ${service}`;
    const inTime = <Result>(work: Promise<Result>): Promise<Result> =>
      withDeadline(clock, this.timeoutMs, "it", work).catch((error: unknown) => {
        throw new FetchFailure(`${subject}: ${messageOf(error)}`, true);
      });
    const idle = this.idleStreams.get(service) ?? [];
    this.idleStreams.set(service, idle);
    const stream = idle.pop() ?? (await inTime(network.connect(address)));
    try {
      const { failure, length } = await inTime(this.ask(service, stream, request));
      if (failure !== undefined) throw new FetchFailure(`${subject}: ${failure}`, false);
      const received = await receive(length, (target) => inTime(stream.read(target)));
      idle.push(stream);
      return received;
    } catch (error) {
      for (const suspect of [stream, ...idle.splice(0)]) suspect.close();
      throw error;
    }
  }

  close(): void {
    for (const stream of [...this.idleStreams.values()].flat()) stream.close();
  }

  private async ask(service: string, stream: ByteStream, request: SegmentRequest): Promise<SegmentReply> {
    const { applicationKey } = this.platform;
    for (;;) {
      const salted = { ...request, salt: this.salts.get(service) };
      const signature = applicationKey && signSegmentRequest(applicationKey, salted);
      await sendMessage(stream, SegmentRequest, { ...salted, signature });
      const reply = await receiveMessage(stream, SegmentReply);
      if (!reply.freshSalt) return reply;
      this.salts.set(service, reply.freshSalt);
    }
  }
}
