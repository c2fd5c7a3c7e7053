/** Joins a client to the worker that it names, on TCP or on gRPC, and looks at nothing that passes. */
import { type Address, type ByteStream, formatAddress, HowdahError, messageOf, withDeadline } from "@howdah/platform";
import {
  delimitedFrame,
  emptyFrame,
  type Host,
  type Identity,
  insideFrames,
  type MessageStream,
  readFrame,
} from "@howdah/rpc";
import { RelayFrame } from "@howdah/rpc/generated/gateway";
import type { Workers } from "./workers";

export const openingLimitMs = 15_000;
const bufferBytes = 512 * 1024;

/** What differs between the two transports. */
interface Way<Stream> {
  request(): Promise<RelayFrame>;
  dial(target: Address, frame: RelayFrame): Promise<Stream>;
  reply(frame: RelayFrame): Promise<void>;
  pump(from: Stream, to: Stream): Promise<never>;
}

export async function pumpBytes(from: ByteStream, to: ByteStream): Promise<never> {
  const buffer = Buffer.allocUnsafeSlow(bufferBytes);
  for (;;) await to.write(buffer.subarray(0, await from.readSome(buffer)));
}

export class Relay {
  constructor(
    private readonly host: Host,
    private readonly workers: Workers,
  ) {}

  bytes(client: ByteStream): Promise<void> {
    return this.join(client, {
      // The first byte has only told it from gRPC.
      request: () => client.read(Buffer.alloc(1)).then(() => readFrame(client)),
      dial: (target) => this.host.network.connect(target, { isAnonymous: true }),
      reply: (frame) => client.write(delimitedFrame(frame)),
      pump: pumpBytes,
    });
  }

  messages(client: MessageStream, identity: Identity | undefined): Promise<void> {
    return this.join(insideFrames(client), {
      request: async () => RelayFrame.decode(await client.receive()),
      dial: (target, { path, pass }) =>
        this.host.transport.open(target, path, identity && (pass ? { kind: "pass", pass } : { kind: "for", identity })),
      reply: (frame) => client.send(RelayFrame.encode(frame)),
      async pump(from, to) {
        for (;;) await to.send(await from.receive());
      },
    });
  }

  private async join<Stream extends { close(): void }>(client: Stream, way: Way<Stream>): Promise<void> {
    const opening = way.request().then(async (frame) => {
      const { target } = frame;
      if (target && (await this.workers.has(target))) return way.dial(target, frame);
      const name = target ? formatAddress(target).slice(0, 300) : "nothing";
      throw new HowdahError("accessDenied", `no master knows ${name} as a worker`);
    });
    const relaying = withDeadline(this.host.clock, openingLimitMs, "it", opening).then(
      async (worker) => {
        await way.reply(emptyFrame);
        await Promise.race([way.pump(worker, client), way.pump(client, worker)]);
      },
      (error: unknown) => way.reply({ ...emptyFrame, refusal: messageOf(error) }),
    );
    await Promise.allSettled([relaying]);
    client.close();
    await Promise.allSettled([opening.then((worker) => worker.close())]);
  }
}
