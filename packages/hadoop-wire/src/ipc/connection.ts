/**
 * One client's connection in Hadoop IPC, version 9. After seven bytes of greeting, each frame is a 4-byte length and
 * a row of messages. Calls run side by side, and are answered in any order.
 */
import { type ByteStream, Changes, isError, messageOf, type Platform } from "@howdah/platform";
import { anonymousUser, Batcher, delimited, delimitedParts } from "@howdah/rpc";
import { AnswerHeader, CallHeader, Introduction, MethodHeader, SaslStep } from "@howdah/rpc/generated/ipc";
import { answerCall, type Outcome } from "./call";
import type { Protocol } from "./protocol";

const ipcVersion = 9;
const greetingBytes = 7;
const specialIds = { introduction: -3, ping: -4, sasl: -33 };
const clientIdBytes = 16;
const maxUserLength = 255;

export const maxFrameBytes = 4 * 1024 * 1024;
/** Beyond this many, a connection is not read until some have been answered. */
const maxOpenCalls = 256;

const noCall: CallHeader = { callId: -1, clientId: Buffer.alloc(0) };

export function serveIpc(
  platform: Platform,
  protocol: Protocol,
  stream: ByteStream,
  remoteHost: string,
): Promise<void> {
  return new Connection(platform, protocol, stream, remoteHost).serve();
}

/** For a secure cluster, which has no SASL. The stream has given its first bytes already. */
export async function refuseIpc(stream: ByteStream): Promise<void> {
  const javaClass = "org.apache.hadoop.security.AccessControlException";
  const reason =
    "This cluster is secure, and does not speak Hadoop IPC. Use swebhdfs://HOST:WEB_PORT, with Kerberos or a delegation token.";
  const refusing = async (): Promise<never> => {
    await stream.write(frameOf(noCall, { verdict: "FATAL", cause: "UNAUTHORIZED", javaClass, reason }));
    // To hang up on bytes that are unread would reset the connection, and lose the answer.
    for (const ignored = Buffer.alloc(4096); ; ) await stream.readSome(ignored);
  };
  await refusing().catch(() => stream.close());
}

class Connection {
  private user: string | undefined;
  private openCalls = 0;
  private readonly answered: Changes;
  private readonly answers: Batcher<Buffer>;

  constructor(
    private readonly platform: Platform,
    private readonly protocol: Protocol,
    private readonly stream: ByteStream,
    private readonly remoteHost: string,
  ) {
    this.answered = new Changes(platform.clock);
    this.answers = new Batcher(platform.clock, (frames) => void this.send(frames));
  }

  async serve(): Promise<void> {
    try {
      const greeting = await this.read(greetingBytes);
      if (greeting.toString("latin1", 0, 4) !== "hrpc" || greeting[4] !== ipcVersion) {
        return await this.dismiss("WRONG_VERSION", `This port speaks version ${ipcVersion} of Hadoop IPC.`);
      }
      for (;;) {
        const length = (await this.read(4)).readUInt32BE();
        if (length > maxFrameBytes) throw new RangeError(`it has ${length} bytes, and the limit is ${maxFrameBytes}`);
        this.take(delimitedParts(await this.read(length)));
        if (this.openCalls >= maxOpenCalls) await this.answered.until(() => this.openCalls < maxOpenCalls);
      }
    } catch (error) {
      if (!isError(error, "unreachable")) await this.dismiss("BAD_HEADER", `A frame is refused: ${messageOf(error)}`);
    } finally {
      this.stream.close();
    }
  }

  private take(nextPart: () => Buffer): void {
    const header = CallHeader.decode(nextPart());
    const { callId, clientId } = header;
    if (clientId.length > clientIdBytes) throw new RangeError(`a client's id has up to ${clientIdBytes} bytes`);
    if (callId === specialIds.ping) return;
    if (callId === specialIds.sasl) {
      // A client whose user holds any token opens with SASL. Told that it is done, it goes on without.
      this.answer(header, Promise.resolve(SaslStep.encode({ state: "DONE" })));
    } else if (callId === specialIds.introduction && this.user === undefined) {
      this.meet(Introduction.decode(nextPart()));
    } else {
      if (callId < 0 || this.user === undefined) throw new RangeError(`call ${callId} comes out of turn`);
      const { protocol, method } = MethodHeader.decode(nextPart());
      const call = { protocol, method, request: nextPart(), header };
      this.answer(header, answerCall(this.platform, this.protocol, call, { user: this.user, host: this.remoteHost }));
    }
  }

  private meet({ user }: Introduction): void {
    this.user = user?.name || anonymousUser;
    if (this.user.length > maxUserLength) throw new RangeError(`a user's name has up to ${maxUserLength} characters`);
  }

  private answer(header: CallHeader, answering: Promise<Outcome>): void {
    this.openCalls++;
    void answering.then((outcome) => {
      const frame = Buffer.isBuffer(outcome)
        ? frameOf(header, { verdict: "ANSWERED" }, outcome)
        : frameOf(header, { verdict: "FAILED", ...outcome });
      this.answers.add(frame, frame.length);
    });
  }

  private async send(frames: Buffer[]): Promise<void> {
    // Reading finds out if the connection has broken.
    await Promise.allSettled([this.stream.write(...frames)]);
    this.openCalls -= frames.length;
    this.answered.announce();
  }

  private async dismiss(cause: AnswerHeader["cause"], reason: string): Promise<void> {
    this.platform.log.warn(`Dropped ${this.remoteHost}: ${reason}`);
    const javaClass = "org.apache.hadoop.ipc.RpcServerException";
    await Promise.allSettled([this.stream.write(frameOf(noCall, { verdict: "FATAL", cause, javaClass, reason }))]);
  }

  private async read(length: number): Promise<Buffer> {
    const bytes = Buffer.allocUnsafe(length);
    await this.stream.read(bytes);
    return bytes;
  }
}

function frameOf(call: CallHeader, outcome: Omit<AnswerHeader, "callId">, result?: Buffer): Buffer {
  const [{ callId, clientId, retries }, { verdict, cause, javaClass, reason }] = [call, outcome];
  const header = delimited(
    AnswerHeader.encode({ callId, clientId, retries, verdict, cause, javaClass, reason, ipcVersion }),
  );
  const frame = Buffer.concat([Buffer.allocUnsafe(4), header, ...(result ? [delimited(result)] : [])]);
  frame.writeUInt32BE(frame.length - 4);
  return frame;
}
