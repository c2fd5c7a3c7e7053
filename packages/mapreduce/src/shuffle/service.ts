/** Runs inside the NodeManager, so that a map's output is still served after its container has gone. */
import {
  type Address,
  type ByteStream,
  HowdahError,
  isError,
  type Listener,
  messageOf,
  type Platform,
  withFile,
} from "@howdah/platform";
import { SegmentReply, SegmentRequest } from "@howdah/rpc/generated/mapreduce";
import { decodeIndexEntry, indexEntryBytes, runPath } from "../sorting/run-layout";
import { receiveMessage, sendMessage, transferBytes } from "./messages";

type DirectoriesOf = (applicationId: string) => string[];

export function startShuffleService(
  platform: Platform,
  address: Address,
  directoriesOf: DirectoriesOf,
): Promise<Listener> {
  return platform.network.listen(address, (stream) => {
    serveReducer(platform, stream, directoriesOf).catch((error: unknown) => {
      if (!isError(error, "unreachable")) platform.log.warn(`A shuffle transfer failed: ${messageOf(error)}`);
      stream.close();
    });
  });
}

async function serveReducer({ disk }: Platform, stream: ByteStream, directoriesOf: DirectoriesOf): Promise<never> {
  const buffer = Buffer.allocUnsafeSlow(transferBytes);
  for (;;) {
    const request = await receiveMessage(stream, SegmentRequest);
    let hasReplied = false;
    try {
      const path = pathOf(request, directoriesOf);
      await withFile(disk.open(path, "read"), async (file) => {
        await file.read(buffer.subarray(0, indexEntryBytes), request.partition * indexEntryBytes);
        const { offset, length } = decodeIndexEntry(buffer, await disk.sizeOf(path));
        hasReplied = true;
        await sendMessage(stream, SegmentReply, { length });
        for (let sent = 0; sent < length; sent += transferBytes) {
          const part = buffer.subarray(0, length - sent);
          await file.read(part, offset + sent);
          await stream.write(part);
        }
      });
    } catch (error) {
      if (hasReplied) throw error;
      await sendMessage(stream, SegmentReply, { failure: messageOf(error), length: 0 });
    }
  }
}

function pathOf({ applicationId, run }: SegmentRequest, directoriesOf: DirectoriesOf): string {
  if (/^application_\d+_\d+$/.test(applicationId) && /^attempt_\w+\.\d+$/.test(run)) {
    return runPath(directoriesOf(applicationId), run);
  }
  throw new HowdahError("invalidArgument", "that is not the name of a map's output");
}
