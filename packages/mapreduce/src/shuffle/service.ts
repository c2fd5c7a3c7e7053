/** Runs inside the NodeManager, so that a map's output is still served after its container has gone. */

import type { Configuration } from "@howdah/config";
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
import { ShuffleKeys } from "@howdah/security";
import { isApplicationId } from "@howdah/yarn-client";
import { decodeIndexEntry, indexEntryBytes, runPath } from "../sorting/run-layout";
import { receiveMessage, sendMessage, transferBytes } from "./messages";

interface Applications {
  directoriesOf(applicationId: string): string[];
  /** On a secure cluster. */
  keyOf?(applicationId: string): Buffer | undefined;
}

export function startShuffleService(
  platform: Platform,
  config: Configuration,
  address: Address,
  { directoriesOf, keyOf }: Applications,
): Promise<Listener> {
  const keys = keyOf && new ShuffleKeys(platform, config, keyOf);
  return platform.network.listen(address, (stream) => {
    serveReducer(platform, stream, directoriesOf, keys).catch((error: unknown) => {
      if (!isError(error, "unreachable")) platform.log.warn(`A shuffle transfer failed: ${messageOf(error)}`);
      stream.close();
    });
  });
}

async function serveReducer(
  { disk }: Platform,
  stream: ByteStream,
  directoriesOf: Applications["directoriesOf"],
  keys: ShuffleKeys | undefined,
): Promise<never> {
  const buffer = Buffer.allocUnsafeSlow(transferBytes);
  for (;;) {
    const request = await receiveMessage(stream, SegmentRequest);
    let hasReplied = false;
    try {
      const stale = keys?.check(request);
      if (stale) {
        // Without the failure, a reducer that knows of no salts would take this for an empty segment.
        await sendMessage(stream, SegmentReply, { ...stale, failure: "the request's key has rolled", length: 0 });
        continue;
      }
      const path = pathOf(request, directoriesOf);
      await withFile(disk.open(path, "readPlain"), async (file) => {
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

function pathOf({ applicationId, run }: SegmentRequest, directoriesOf: Applications["directoriesOf"]): string {
  if (isApplicationId(applicationId) && /^attempt_\w+\.\d+$/.test(run)) {
    return runPath(directoriesOf(applicationId), run);
  }
  throw new HowdahError("invalidArgument", "that is not the name of a map's output");
}
