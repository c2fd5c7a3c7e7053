export const inputFormats = [
  "TextInputFormat",
  "KeyValueTextInputFormat",
  "NLineInputFormat",
  "CombineTextInputFormat",
  "SequenceFileInputFormat",
  "SequenceFileAsTextInputFormat",
] as const;

export const outputFormats = ["TextOutputFormat", "SequenceFileOutputFormat", "NullOutputFormat"] as const;

export const partitioners = ["HashPartitioner", "KeyFieldBasedPartitioner"] as const;

/** The part of a streaming command line that tasks need. Without a command, a stage passes its records on. */
export interface StreamingOptions {
  mapper?: string;
  combiner?: string;
  /** A command, or "aggregate". */
  reducer?: string;
  inputFormat: (typeof inputFormats)[number];
  outputFormat: (typeof outputFormats)[number];
  partitioner: (typeof partitioners)[number];
  isLazy: boolean;
  environment: Record<string, string>;
}
