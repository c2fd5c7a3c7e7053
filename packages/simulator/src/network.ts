/** Connections between simulated processes. As with TCP, each delivers its messages in order, or breaks. */
import { crc32 } from "node:zlib";
import {
  type Address,
  type ByteStream,
  type Cancel,
  formatAddress,
  HowdahError,
  type Listener,
  Mailbox,
  type Network,
} from "@howdah/platform";
import type { MessageStream, Transport } from "@howdah/rpc";
import type { Life } from "./life";
import type { Scheduler } from "./scheduler";

const maxLatencyMs = 3;
const maxDelayMs = 15_000;
const retransmitMs = 500;
const firstFreePort = 40_000;

interface Server {
  life: Life;
  accept(end: End, path: string): void;
}

interface End extends MessageStream {
  /** @param isPacket It ends with a block's data, which is all that a checksum guards on the way. */
  send(message: Buffer, isPacket?: boolean): Promise<void>;
}

type IsCut = (from: string, to: string) => boolean;

const closed = new HowdahError("unreachable", "the connection closed");

export class SimulatedNetwork {
  private readonly servers = new Map<string, Server>();
  private readonly partitions = new Set<IsCut>();
  private nextPort = firstFreePort;

  constructor(private readonly scheduler: Scheduler) {}

  /** Holds up all that goes between the hosts and the others, or else everyone. Gives the function that heals it. */
  partition(hosts: string[], others?: string[]): Cancel {
    const crosses: IsCut = (a, b) => hosts.includes(a) && (others?.includes(b) ?? !hosts.includes(b));
    const isCut: IsCut = (from, to) => crosses(from, to) || crosses(to, from);
    this.partitions.add(isCut);
    return () => void this.partitions.delete(isCut);
  }

  seenBy(life: Life): { network: Network; transport: Transport } {
    return {
      network: {
        connect: async (address) => byteStream(await this.connect(life, address, "")),
        listen: (address, accept) => this.listen(life, address, (end) => accept(byteStream(end))),
      },
      transport: {
        open: (address, path) => this.connect(life, address, path),
        listen: (address, { streams }) =>
          this.listen(life, address, (end, path) => (streams.get(path) ?? (() => end.close()))(end)),
      },
    };
  }

  private async listen(life: Life, { port }: Address, accept: Server["accept"]): Promise<Listener> {
    const address = { host: life.machine.name, port: port || this.nextPort++ };
    const key = formatAddress(address);
    if (this.servers.has(key)) throw new HowdahError("inUse", `Cannot listen on ${key}.`);
    if (life.isAlive) this.servers.set(key, { life, accept });
    life.onDeath(() => this.servers.delete(key));
    return { address, close: async () => void this.servers.delete(key) };
  }

  private connect(life: Life, address: Address, path: string): Promise<End> {
    life.trace?.(`connect ${formatAddress(address)}`);
    return new Promise((resolve, reject) =>
      this.wire(life.machine.name, address.host)(life.latencyMs(maxLatencyMs), () =>
        life.after(0, () => {
          const server = this.servers.get(formatAddress(address));
          if (!server) return reject(new HowdahError("unreachable", "nothing is listening there"));
          const inboxes = [new Mailbox<Buffer>(), new Mailbox<Buffer>()] as const;
          const serverEnd = this.end(server.life, life, inboxes[1], inboxes[0]);
          // The kernel accepts for a process that is paused.
          server.life.after(0, () => server.accept(serverEnd, path));
          resolve(this.end(life, server.life, inboxes[0], inboxes[1]));
        }),
      ),
    );
  }

  /** Gives the function that sends something one way. Each arrives after its delay, and after the one before it. */
  private wire(from: string, to: string): (delayMs: number, arrive: () => void) => void {
    const { scheduler } = this;
    const underWay: { dueMs: number; arrive(): void }[] = [];
    const deliver = (): void => {
      for (const isCut of this.partitions) if (isCut(from, to)) return void scheduler.after(retransmitMs, deliver);
      underWay.shift()?.arrive();
      if (underWay[0]) scheduler.after(underWay[0].dueMs - scheduler.nowMs, deliver);
    };
    return (delayMs, arrive) => {
      if (underWay.push({ dueMs: scheduler.nowMs + delayMs, arrive }) === 1) scheduler.after(delayMs, deliver);
    };
  }

  private end(life: Life, peer: Life, inbox: Mailbox<Buffer>, peerInbox: Mailbox<Buffer>): End {
    const remoteHost = peer.machine.name;
    const transmit = this.wire(life.machine.name, remoteHost);
    let isOpen = true;
    const hangUp = (): void => {
      if (isOpen) transmit(life.latencyMs(maxLatencyMs), () => peer.after(0, () => peerInbox.fail(closed)));
      isOpen = false;
      forget();
    };
    const forget = life.onDeath(hangUp);
    const close = (): void => {
      inbox.fail(closed);
      hangUp();
    };
    return {
      remoteHost,
      async send(message, isPacket) {
        const mishap = isOpen && life.mishapAt({ action: isPacket ? "packet" : "send", target: remoteHost, message });
        if (mishap === "drop") close();
        if (!isOpen) return;
        const copy = Buffer.from(message);
        if (mishap === "damage") copy.writeUInt8(copy.readUInt8(copy.length - 1) ^ 1, copy.length - 1);
        life.trace?.(`send ${remoteHost} ${copy.length} bytes, crc ${crc32(copy)} ${mishap ?? ""}`);
        const delayMs = life.latencyMs(mishap === "delay" ? maxDelayMs : maxLatencyMs);
        transmit(delayMs, () => peer.after(0, () => peerInbox.put(copy)));
      },
      receive: () => inbox.take(),
      close,
    };
  }
}

function byteStream(end: End): ByteStream {
  let unread: Buffer = Buffer.alloc(0);
  const take = (target: Uint8Array, at: number): number => {
    const count = unread.copy(target, at);
    unread = unread.subarray(count);
    return count;
  };
  return {
    async read(target) {
      for (let filled = 0; filled < target.length; filled += take(target, filled)) {
        if (unread.length === 0) unread = await end.receive();
      }
    },
    async readSome(target) {
      while (unread.length === 0) unread = await end.receive();
      return take(target, 0);
    },
    // A packet is written as its head, its checksums and its data.
    write: (...parts) => end.send(Buffer.concat(parts), Boolean(parts[2]?.length)),
    close: () => end.close(),
  };
}
