/** A file system of one-block files, written as an image by the NameNode's own code. Calls would take an hour. */
import type { Block } from "@howdah/rpc/generated/hdfs";
import { root } from "../../packages/namenode/src/namespace/inodes";
import { fillAll, newFileSystem } from "../../packages/namenode/src/storage/formatting";
import { withSurvey } from "../../packages/namenode/src/storage/survey";
import type { LoneMaster } from "./master";

export const owner = "ann";
export const filesPerTree = 1_000_000;

const filesPerDirectory = 1000;
const firstBlockId = 2 ** 30 + 1;

const namesOf = (index: number): string[] => [
  `tree-${Math.floor(index / filesPerTree)}`,
  `day-${Math.floor((index % filesPerTree) / filesPerDirectory)}`,
  `part-r-${String(index % filesPerDirectory).padStart(5, "0")}`,
];

export const pathOf = (index: number): string => `/data/${namesOf(index).join("/")}`;

export const blockOf = (index: number): Block => ({
  id: firstBlockId + index,
  generationStamp: 1001 + index,
  length: 2 ** 26,
});

export async function writeImage({ host, config }: LoneMaster, files: number): Promise<void> {
  const loaded = newFileSystem(host, config);
  const [{ namespace }, timeMs] = [loaded, Date.now()];
  const add = (
    parentId: number,
    name: string,
    file?: { replication: number; blockSize: number; leaseHolder: string },
  ): number => {
    const addInode = {
      id: namespace.inodes.rows.nextId(),
      parentId,
      name,
      owner,
      group: "staff",
      mode: file ? 0o644 : 0o755,
      file,
    };
    namespace.apply({ kind: "addInode", addInode }, timeMs);
    return addInode.id;
  };
  const data = add(namespace.inodes.id(root), "data");
  for (let [index, tree, directory] = [0, 0, 0]; index < files; index++) {
    const [treeName = "", directoryName = "", name = ""] = namesOf(index);
    if (index % filesPerTree === 0) tree = add(data, treeName);
    if (index % filesPerDirectory === 0) directory = add(tree, directoryName);
    const fileId = add(directory, name, { replication: 3, blockSize: 2 ** 27, leaseHolder: "writer" });
    const { id: blockId, generationStamp, length } = blockOf(index);
    namespace.apply({ kind: "addBlock", addBlock: { fileId, blockId, generationStamp, pipeline: [] } }, timeMs);
    namespace.apply({ kind: "commitBlock", commitBlock: { blockId, length } }, timeMs);
    namespace.apply({ kind: "closeFile", closeFile: { id: fileId } }, timeMs);
  }
  await withSurvey(host, config, (survey) => fillAll(survey, loaded));
}
