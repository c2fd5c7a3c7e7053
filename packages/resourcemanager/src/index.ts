export { formatStateStore } from "./formatting";
export { startResourceManager } from "./resourcemanager";
