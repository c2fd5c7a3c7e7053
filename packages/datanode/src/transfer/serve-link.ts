import type { Link, Request } from "@howdah/block-transfer";
import { type Claim, isError, messageOf, unless, withDeadline } from "@howdah/platform";
import type { OperationReply, PooledBlock } from "@howdah/rpc/generated/data-transfer";
import { isDaemonRole } from "@howdah/security";
import { refusal, type TransferContext } from "./context";
import { digestBlock } from "./digest-block";
import { handOver } from "./hand-over";
import { receiveBlock } from "./receive-block";
import { sendBlock } from "./send-block";

/** Hadoop's readers keep a connection for 3 s, and dial again if they find it closed. */
const keepAliveMs = 4000;

export async function serveLink(context: TransferContext, link: Link, claim: Claim | undefined): Promise<void> {
  const { clock, log } = context.dial.host;
  try {
    let request: Request | undefined = await refusingOnFailure(link, () => link.receiveRequest());
    while (request) {
      const asked = request;
      if (context.tokens && !isDaemon(claim)) await refusingOnFailure(link, async () => requireToken(context, asked));
      await operate(context, link, request);
      if (request.kind !== "read") return;
      // The reader's verdict comes when it has read everything, which a slow one may take long over.
      await link.receive("reply");
      request = await withDeadline(clock, keepAliveMs, "it", link.receiveRequest()).catch(unless("timedOut"));
    }
  } catch (error) {
    // A reader hangs up whenever it has had enough.
    if (!isError(error, "unreachable")) log.warn(`A block transfer failed: ${messageOf(error)}`);
    context.checkDisks(error);
  } finally {
    link.close();
  }
}

/** Not one that only passes on what a user sends. */
function isDaemon({ certificate, authorization }: Claim = {}): boolean {
  return !authorization && isDaemonRole(certificate?.role ?? "");
}

function requireToken({ tokens }: TransferContext, request: Request): void {
  const require = ({ poolId, id, token }: PooledBlock, mayWrite: boolean): void =>
    tokens?.require(token, { poolId, blockId: id, mayWrite });
  if (request.kind === "read") require(request.read.header.subject.block, false);
  else if (request.kind === "digest") require(request.digest.subject.block, false);
  else require((request.kind === "write" ? request.write : request.handOver).header.subject.block, true);
}

function operate(context: TransferContext, link: Link, request: Request): Promise<void> {
  const succeed = (more?: Partial<OperationReply>): Promise<void> =>
    link.send({ kind: "reply", reply: { outcome: "SUCCESS", failedNode: "", ...more } });
  switch (request.kind) {
    case "write":
      return receiveBlock(context, link, request.write);
    case "read":
      return sendBlock(context, link, request.read);
    case "digest":
      return refusingOnFailure(link, () => digestBlock(context, request.digest)).then((digest) => succeed({ digest }));
    case "handOver":
      return refusingOnFailure(link, () => handOver(context, request.handOver)).then(() => succeed());
  }
}

async function refusingOnFailure<T>(link: Link, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    await Promise.allSettled([link.send(refusal(error))]);
    throw error;
  }
}
