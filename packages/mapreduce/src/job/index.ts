export { Bytes } from "./bytes";
export {
  type Counter,
  defineJob,
  type Emit,
  type Job,
  type JobTemplate,
  jobFromSettings,
  type Mapper,
  type Preparation,
  type Reducer,
  type Task,
  type Values,
  type Write,
} from "./define-job";
export { type Input, inputs, type Output, outputs } from "./formats";
export { partitionOf } from "./hashing";
export { type RecordType, types } from "./types";
export type { WritableName } from "./writables";
