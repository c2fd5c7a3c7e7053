export { FileSystems, requireHdfs } from "./file-systems";
export type { FileContent, Files } from "./files";
export { LocalDisk, localPathOf } from "./local-disk";
export { moveToTrash, trashIntervalOf, trashOf, wayToTrash } from "./trash";
