import { setting } from "../setting";
import { boolean, integer, javaClass, listOf, matching, oneOf, optional, size, verbatim, where } from "../value-types";

const codec = javaClass("DefaultCodec", "DeflateCodec", "GzipCodec", "SnappyCodec");

/** Those that `io.compression.codecs` may name to some effect. */
export const knownCodec = javaClass(
  "DefaultCodec",
  "DeflateCodec",
  "GzipCodec",
  "SnappyCodec",
  "BZip2Codec",
  "PassthroughCodec",
);

export const separator = where(verbatim, (text) => text !== "", "at least one character");

export const jobFormatSettings = {
  codecs: setting(
    "io.compression.codecs",
    listOf(matching(/^[\w.$]+$/, ""), "names of classes, with commas between them"),
    {
      default: "",
      about:
        "Codecs besides gzip, deflate, Snappy and bzip2, which are always there. The one to add is `PassthroughCodec`. Any that Howdah lacks gets a warning.",
    },
  ),
  passthroughSuffix: setting("io.compress.passthrough.extension", matching(/^\.?\w[\w.]*$/, "a suffix such as .gz"), {
    default: ".passthrough",
    about: "With that codec, jobs and `-text` read files of this suffix as they are.",
  }),
  readsRecursively: setting("mapreduce.input.fileinputformat.input.dir.recursive", boolean, {
    default: "false",
    about: "Read the directories inside an input directory too. Otherwise they are refused.",
    aliases: ["mapred.input.dir.recursive"],
  }),
  recordDelimiter: setting("textinputformat.record.delimiter", optional(verbatim), {
    default: "",
    about: "What ends a line of input. Unset: LF, CRLF or CR.",
  }),
  maxRecordBytes: setting(
    "mapreduce.input.linerecordreader.line.maxlength",
    where(size, (bytes) => bytes > 0, "a size above 0, such as 128m"),
    {
      default: "64m",
      about: "A longer line or record is refused, with its file and offset. Above 1g, it counts as 1g.",
      aliases: ["mapred.linerecordreader.maxlength"],
    },
  ),
  keyValueSeparator: setting("mapreduce.input.keyvaluelinerecordreader.key.value.separator", separator, {
    default: "\t",
    about: "What ends the key in key-value text.",
    aliases: ["key.value.separator.in.input.line"],
  }),
  linesPerMap: setting("mapreduce.input.lineinputformat.linespermap", integer(1), {
    default: "1",
    about: "The lines that each map gets from NLineInputFormat.",
    aliases: ["mapred.line.input.format.linespermap"],
  }),
  outputSeparator: setting("mapreduce.output.textoutputformat.separator", verbatim, {
    default: "\t",
    about: "What stands between key and value in text output.",
    aliases: ["mapred.textoutputformat.separator"],
  }),
  compressesOutput: setting("mapreduce.output.fileoutputformat.compress", boolean, {
    default: "false",
    about: "Compress the job's output.",
    aliases: ["mapred.output.compress"],
  }),
  outputCodec: setting("mapreduce.output.fileoutputformat.compress.codec", codec, {
    default: "DefaultCodec",
    about: "With `GzipCodec`, `SnappyCodec`, or `DefaultCodec` and `DeflateCodec`, which are zlib.",
    aliases: ["mapred.output.compression.codec"],
  }),
  outputCompressionType: setting("mapreduce.output.fileoutputformat.compress.type", oneOf("none", "record", "block"), {
    default: "RECORD",
    about: "Whether a SequenceFile is compressed by `RECORD` or by `BLOCK`.",
    aliases: ["mapred.output.compression.type"],
  }),
  compressesMapOutput: setting("mapreduce.map.output.compress", boolean, {
    default: "false",
    about: "Compress what goes from maps to reducers.",
    aliases: ["mapred.compress.map.output"],
  }),
  mapOutputCodec: setting("mapreduce.map.output.compress.codec", codec, {
    default: "SnappyCodec",
    about: "The codec for that.",
    aliases: ["mapred.map.output.compression.codec"],
  }),
};
