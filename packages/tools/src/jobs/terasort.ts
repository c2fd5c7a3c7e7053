import { Bytes, defineJob, inputs, outputs, types } from "howdah";
import { keyBytes, rowBytes } from "../tera/rows";
import { countUpTo, cutsOf } from "../total-order";

const sampledKeys = 100_000;
const compare = (a: Bytes, b: Bytes): number => a.compare(b);
const [key, value] = [new Bytes(), new Bytes()];

export default defineJob({
  // One copy of the output, as in Hadoop's.
  settings: { "dfs.replication": 1 },
  input: inputs.fixedLength(rowBytes),
  output: outputs.raw(),
  key: types.bytes,
  value: types.bytes,

  /** The cuts, in hex. */
  async prepare({ reduces, sample }): Promise<string[]> {
    if (reduces <= 1) return [];
    const keys = (await sample(sampledKeys, (row) => row.slice(0, keyBytes, key).toString("hex"))).sort();
    return cutsOf(keys, reduces);
  },

  map(row, emit) {
    emit(row.slice(0, keyBytes, key), row.slice(keyBytes, rowBytes, value));
  },

  partitioner({ shared }) {
    const cuts = shared.map((hex) => Bytes.from(Buffer.from(hex, "hex")));
    return (rowKey) => countUpTo(cuts, rowKey, compare);
  },
});
