import { setting } from "../setting";
import { boolean, integer, javaClass, optional, text } from "../value-types";
import { separator } from "./job-formats";

export const streamingSettings = {
  mapInputSeparator: setting("stream.map.input.field.separator", separator, {
    default: "\t",
    about: "What stands between the key and the value that a mapper reads.",
  }),
  ignoresMapInputKey: setting("stream.map.input.ignoreKey", optional(boolean), {
    default: "",
    about: "Give a mapper the values alone. Unset: only with TextInputFormat.",
  }),
  mapOutputSeparator: setting("stream.map.output.field.separator", separator, {
    default: "\t",
    about: "What separates the fields of a line that a mapper writes.",
  }),
  mapKeyFields: setting("stream.num.map.output.key.fields", integer(1), {
    default: "1",
    about: "How many of those fields are the key.",
  }),
  reduceInputSeparator: setting("stream.reduce.input.field.separator", separator, {
    default: "\t",
    about: "What stands between the key and the value that a reducer or a combiner reads.",
  }),
  reduceOutputSeparator: setting("stream.reduce.output.field.separator", separator, {
    default: "\t",
    about: "What separates the fields of a line that one of them writes.",
  }),
  reduceKeyFields: setting("stream.num.reduce.output.key.fields", integer(1), {
    default: "1",
    about: "How many of those fields are the key.",
  }),
  failsOnExitCode: setting("stream.non.zero.exit.is.failure", boolean, {
    default: "true",
    about: "A command that exits with anything but 0 fails its task.",
  }),
  keyFieldSeparator: setting("mapreduce.map.output.key.field.separator", separator, {
    default: "\t",
    about: "What separates the fields of a key, for KeyFieldBasedPartitioner and KeyFieldBasedComparator.",
    aliases: ["map.output.key.field.separator"],
  }),
  partitionerOptions: setting("mapreduce.partition.keypartitioner.options", text, {
    default: "",
    about: "The fields that KeyFieldBasedPartitioner hashes, such as `-k1,2`.",
    aliases: ["mapred.text.key.partitioner.options"],
  }),
  partitionerFields: setting("num.key.fields.for.partition", optional(integer(1)), {
    default: "",
    about: "The older way to say `-k1,N`. It wins if both are set.",
  }),
  keyComparator: setting("mapreduce.job.output.key.comparator.class", optional(javaClass("KeyFieldBasedComparator")), {
    default: "",
    about: "`KeyFieldBasedComparator`, in either of its packages. Unset: a streaming job's keys sort as bytes.",
    aliases: ["mapred.output.key.comparator.class"],
  }),
  comparatorOptions: setting("mapreduce.partition.keycomparator.options", text, {
    default: "",
    about: "The fields that it sorts by, such as `-k1,1 -k2,2nr`.",
    aliases: ["mapred.text.key.comparator.options"],
  }),
};
