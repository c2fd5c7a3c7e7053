import { expect, test } from "vitest";
import { HarFiles } from "./har";
import { LocalDisk } from "./local-disk";
import { WebHdfsFiles } from "./webhdfs";

const local = new LocalDisk("ann");

test.each([local, new HarFiles("har://", local), new WebHdfsFiles("webhdfs://127.0.0.1:1", "ann", 1000)])(
  "$uri refuses a range that ends before it starts, as HDFS does",
  async (files) => {
    await expect(files.open("/a", { start: 5, end: 2 })).rejects.toThrow("Cannot read /a from byte 5 to byte 2");
  },
);
