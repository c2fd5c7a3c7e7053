/** Reaching workers through a gateway, as protos/gateway.proto describes it. */
import { type Address, type ByteStream, formatAddress, HowdahError, messageOf } from "@howdah/platform";
import { Gateway, RelayFrame } from "./generated/gateway";
import type { Host, MessageStream } from "./transport";

/** No protocol that shares a port with it opens with this byte. */
export const relayMark = 0xd7;

export const emptyFrame: RelayFrame = { path: "", message: Buffer.alloc(0) };

/** The same host, but its connections go through the gateway, whenever there is one. */
export function throughGateway(host: Host, findGateway: () => Address | undefined): Host {
  const network: Host["network"] = {
    ...host.network,
    connect(target) {
      const gateway = findGateway();
      if (!gateway) return host.network.connect(target);
      return admitted(gateway, host.network.connect(gateway), async (stream) => {
        await stream.write(Buffer.of(relayMark), delimitedFrame({ ...emptyFrame, target }));
        return readFrame(stream);
      });
    },
  };
  const transport: Host["transport"] = {
    ...host.transport,
    open(target, path, guise) {
      const gateway = findGateway();
      if (!gateway) return host.transport.open(target, path, guise);
      return admitted(gateway, host.transport.open(gateway, Gateway.relay.path), async (stream) => {
        const pass = guise?.kind === "pass" ? guise.pass : undefined;
        await stream.send(RelayFrame.encode({ ...emptyFrame, target, path, pass }));
        return RelayFrame.decode(await stream.receive());
      }).then(insideFrames);
    },
  };
  return Object.assign(Object.create(host), { network, transport });
}

async function admitted<Stream extends { close(): void }>(
  gateway: Address,
  opening: Promise<Stream>,
  ask: (stream: Stream) => Promise<RelayFrame>,
): Promise<Stream> {
  let stream: Stream | undefined;
  try {
    stream = await opening;
    const { refusal } = await ask(stream);
    if (refusal === undefined) return stream;
    throw new HowdahError("unreachable", refusal);
  } catch (cause) {
    stream?.close();
    const message = `${messageOf(cause)} (through the gateway at ${formatAddress(gateway)})`;
    throw new HowdahError("unreachable", message, { cause });
  }
}

export function insideFrames(stream: MessageStream): MessageStream {
  return {
    ...stream,
    send: (message) => stream.send(RelayFrame.encode({ path: "", message })),
    receive: async () => RelayFrame.decode(await stream.receive()).message,
  };
}

export function delimitedFrame(frame: RelayFrame): Buffer {
  const [length, bytes] = [Buffer.alloc(2), RelayFrame.encode(frame)];
  length.writeUInt16BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

export async function readFrame(stream: ByteStream): Promise<RelayFrame> {
  const length = Buffer.alloc(2);
  await stream.read(length);
  const bytes = Buffer.alloc(length.readUInt16BE());
  await stream.read(bytes);
  return RelayFrame.decode(bytes);
}
