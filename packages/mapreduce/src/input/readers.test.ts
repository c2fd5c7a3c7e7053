import { deflateSync, gzipSync } from "node:zlib";
import { Configuration } from "@howdah/config";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadCodec } from "../compression";
import { Bytes, inputs } from "../job";
import { SequenceEncoder } from "../output/sequence-encoder";
import { computeSplits, openPiece, visitRecords } from ".";

/** A store of files that arrive in chunks of the given size. */
function storeOf(contents, chunkBytes) {
  const entryOf = (path) => ({
    path,
    name: path.slice(1),
    isDirectory: false,
    length: contents[path].length,
    blockSize: 2 ** 27,
  });
  return {
    resolve: (path) => path,
    status: async (path) => contents[path] && entryOf(path),
    blockLocations: async () => [],
    async open(path, { start, end }) {
      let position = start;
      const read = async () => {
        const bytes = contents[path].subarray(position, Math.min(end, position + chunkBytes));
        position += bytes.length;
        return bytes.length > 0 ? bytes : undefined;
      };
      return { fileLength: contents[path].length, read, close() {} };
    },
  };
}

/** The records of each split, in the order of the files. */
async function readSplits(
  input,
  contents,
  { splitBytes = 2 ** 27, chunkBytes = 100, values = {}, warn = () => {} } = {},
) {
  const files = storeOf(contents, chunkBytes);
  const config = Configuration.of({ "mapreduce.input.fileinputformat.split.maxsize": splitBytes, ...values });
  const splits = await computeSplits({ files, config, isStreaming: false, warn }, [
    { input, paths: Object.keys(contents) },
  ]);
  const convert = input.converter((name) => config.text(name));
  const bySplit = [];
  for (const { pieces } of splits.sort((a, b) => a.pieces[0].start - b.pieces[0].start)) {
    const records = [];
    for (const piece of pieces) {
      await visitRecords(openPiece(files, config, input.layout, piece), (raw, place) => {
        const record = convert(raw, place);
        return record === undefined || records.push(record instanceof Bytes ? String(record) : record) > 0;
      });
    }
    bySplit.push(records);
  }
  return bySplit;
}

const read = async (input, content, options = {}) =>
  (await readSplits(input, { [options.path ?? "/file"]: Buffer.from(content) }, options)).flat();
const small = fc.integer({ min: 1, max: 12 });
const textOf = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 30 }).map((chosen) => chosen.join(""));
const withoutEmptyLast = (lines) => (lines.at(-1) === "" ? lines.slice(0, -1) : lines);

test.each([
  [undefined, /\r\n|\r|\n/, ["a", "bc", "é", "\n", "\r", "\r\n"]],
  ["<e>", "<e>", ["a", "<", "<e", "<e>", ">", "\n"]],
  ["\n\n", "\n\n", ["a", "\n", "\n\n"]],
])(
  "with the delimiter %j, every line is read once, wherever splits and chunks fall",
  async (delimiter, ending, parts) => {
    await fc.assert(
      fc.asyncProperty(textOf(...parts), small, small, async (content, splitBytes, chunkBytes) => {
        const lines = await read(inputs.lines({ delimiter }), content, { splitBytes, chunkBytes });
        expect(lines).toEqual(withoutEmptyLast(content.split(ending)));
      }),
      { seed: 1, numRuns: 500 },
    );
  },
);

test("each map gets its number of lines", async () => {
  await fc.assert(
    fc.asyncProperty(textOf("a", "bc", "\n", "\r", "\r\n"), small, async (content, linesPerMap) => {
      const splits = await readSplits(inputs.lines({ linesPerMap }), { "/file": Buffer.from(`first${content}`) });
      expect(splits.flat()).toEqual(withoutEmptyLast(`first${content}`.split(/\r\n|\r|\n/)));
      expect(splits.slice(0, -1).filter(({ length }) => length !== linesPerMap)).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect((await readSplits(inputs.lines({ linesPerMap: 1 }), { "/file": Buffer.from("\na\nb") })).flat()).toEqual([
    "",
    "a",
    "b",
  ]);
});

test("a byte-order mark is not part of the first line, and UTF-16 is refused", async () => {
  expect(await read(inputs.lines(), "\uFEFFone\r\ntwo", { splitBytes: 2, chunkBytes: 1 })).toEqual(["one", "two"]);
  await expect(read(inputs.lines(), Buffer.from("\uFEFFone\n", "utf16le"))).rejects.toThrow("/file is UTF-16 text");
});

test.each([undefined, ";"])(
  "a line over the limit is refused with its file and offset (delimiter %j)",
  async (delimiter) => {
    const values = { "mapreduce.input.linerecordreader.line.maxlength": 5 };
    const reading = read(inputs.lines({ delimiter }), ["short", "longer"].join(delimiter ?? "\n"), {
      values,
      chunkBytes: 2,
    });
    await expect(reading).rejects.toThrow("The line at byte 6 of /file is longer than");
  },
);

test("key-value text is cut at the first separator", async () => {
  expect(await read(inputs.keyValue({ separator: "=" }), "a=b=c\nd\n")).toEqual([
    { key: "a", value: "b=c" },
    { key: "d", value: "" },
  ]);
});

test("JSON Lines skips blank lines, and says where one is wrong", async () => {
  expect(await read(inputs.jsonLines(), '\uFEFF{"a":1}\r\n \r\nnull\n0')).toEqual([{ a: 1 }, null, 0]);
  await expect(read(inputs.jsonLines(), "1\n{oops\n")).rejects.toThrow("The line at byte 2 of /file is not JSON");
});

test("small files are combined up to the size of a split", async () => {
  const contents = Object.fromEntries([..."abcde"].map((name) => [`/${name}`, Buffer.from(`${name}\n`)]));
  expect(await readSplits(inputs.lines({ combineFiles: true }), contents, { splitBytes: 6 })).toEqual([
    [..."abc"],
    [..."de"],
  ]);
});

test("every fixed-length record is read once, and a partial one is refused", async () => {
  await fc.assert(
    fc.asyncProperty(small, small, async (splitBytes, chunkBytes) => {
      expect(await read(inputs.fixedLength(3), "onetwosixten", { splitBytes, chunkBytes })).toEqual([
        "one",
        "two",
        "six",
        "ten",
      ]);
    }),
    { seed: 1 },
  );
  await expect(read(inputs.fixedLength(3), "four")).rejects.toThrow("not a whole number of 3-byte records");
});

describe("compressed input", () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => `line ${index}`);
  const text = Buffer.from(`${lines.join("\n")}\n`);
  const bzipped = Buffer.from("QlpoOTFBWSZTWdTMTwQAAAPBgAAQI6BQACAAMQwIIGR6HMYaQXckU4UJDUzE8EA=", "base64");
  const cases = [
    ["/file.gz", async () => gzipSync(text), lines],
    ["/file.deflate", async () => deflateSync(text), lines],
    ["/file.SNAPPY", async () => (await loadCodec("SnappyCodec")).compress(text), lines],
    ["/file.bz2", async () => bzipped, ["pear", "fig"]],
  ];

  test.each(cases)(
    "%s is read whole by one task, and refused by name if it is cut short (U20)",
    async (path, make, expected) => {
      const options = { path, splitBytes: 10, chunkBytes: 4096 };
      const bytes = await make();
      expect(await read(inputs.lines(), bytes, options)).toEqual(expected);
      for (const length of [3, bytes.length >> 1, bytes.length - 1]) {
        await expect(read(inputs.lines(), bytes.subarray(0, length), options)).rejects.toThrow(
          `${path} is damaged, cut short`,
        );
      }
    },
  );

  test.each(cases)("two of %s in a row are both read, or else refused", async (path, make, expected) => {
    const reading = read(inputs.lines(), Buffer.concat([await make(), await make()]), { path, chunkBytes: 4096 });
    if (path.endsWith("deflate")) await expect(reading).rejects.toThrow(`${path} is damaged`);
    else expect(await reading).toEqual([...expected, ...expected]);
  });

  test("a .gz of no bytes is skipped with a warning, and an unknown codec is refused", async () => {
    const warnings = [];
    expect(await read(inputs.lines(), "", { path: "/a.gz", warn: (message) => warnings.push(message) })).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("/a.gz has no bytes")]);
    await expect(read(inputs.lines(), "x", { path: "/a.zst" })).rejects.toThrow("/a.zst is compressed with zst");
  });

  test("PassthroughCodec, once it is listed, takes a suffix from its codec", async () => {
    const suffix = { "io.compress.passthrough.extension": "gz" };
    const values = { ...suffix, "io.compression.codecs": "\n  org.apache.hadoop.io.compress.PassthroughCodec,\n" };
    expect(await read(inputs.lines(), "plain", { path: "/a.GZ", values })).toEqual(["plain"]);
    expect(await read(inputs.lines(), deflateSync("small"), { path: "/a.deflate", values })).toEqual(["small"]);
    expect(await read(inputs.lines(), gzipSync("small"), { path: "/a.gz", values: suffix })).toEqual(["small"]);
  });
});

describe("a SequenceFile", () => {
  async function encode(records, key, value, codecName, hasBlocks) {
    const compression = codecName && { codec: await loadCodec(codecName), hasBlocks };
    const [encoder, target] = [
      new SequenceEncoder({ key, value, compression, hash: Buffer.from("0123456789abcdef") }),
      new Bytes(),
    ];
    encoder.start(target);
    for (const record of records) encoder.write(target, record.key, record.value);
    encoder.finish(target);
    return target.asBuffer();
  }

  test.each([
    [undefined, false],
    ["SnappyCodec", false],
    ["DefaultCodec", true],
  ])("with %s and blocks %s gives each record once, wherever the splits fall", async (codec, hasBlocks) => {
    const records = Array.from({ length: 2500 }, (_, index) => ({ key: index - 200, value: `é${index}`.repeat(200) }));
    const bytes = await encode(records, "VLongWritable", "Text", codec, hasBlocks);
    const marker = bytes.lastIndexOf("0123456789abcdef") - 4;
    for (const splitBytes of [bytes.length >> 3, marker, marker + 1, marker >> 1]) {
      expect(await read(inputs.sequenceFile(), bytes, { splitBytes, chunkBytes: 50_000 })).toEqual(records);
    }
    await expect(read(inputs.sequenceFile(), bytes.subarray(0, -3), { chunkBytes: 50_000 })).rejects.toThrow(
      "/file is damaged near byte",
    );
  });

  test.each([
    ["IntWritable", -(2 ** 31)],
    ["LongWritable", 2n ** 63n - 1n],
    ["VIntWritable", -113],
    ["VLongWritable", -(2n ** 63n)],
    ["FloatWritable", 1.5],
    ["DoubleWritable", -0.1],
    ["BooleanWritable", true],
    ["NullWritable", null],
  ])("keeps a %s", async (name, item) => {
    const records = [{ key: item, value: item }];
    expect(await read(inputs.sequenceFile(), await encode(records, name, name))).toEqual(records);
    await expect(encode([{ key: "text" }], name, name)).rejects.toThrow(`declares ${name}`);
  });

  test("that is none is refused", async () => {
    await expect(read(inputs.sequenceFile(), "plain text")).rejects.toThrow("/file is not a SequenceFile");
  });
});
