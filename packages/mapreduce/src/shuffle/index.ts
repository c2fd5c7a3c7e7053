export { encodeIndexEntry, indexEntryBytes, runPath } from "../sorting/run-layout";
export { shuffleServiceName } from "../specification";
export { FetchFailure, ShuffleClient } from "./client";
export { gatherMapOutputs } from "./gather";
export { startShuffleService } from "./service";
