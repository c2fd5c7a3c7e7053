export { shortName, splitCommand } from "./command";
export { inputFormats, outputFormats, partitioners, type StreamingOptions } from "./options";
export { streamingProgram } from "./program";
