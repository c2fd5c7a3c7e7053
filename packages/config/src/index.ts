export { adviseOn } from "./advice";
export { Configuration, type Property, parseAssignment } from "./configuration";
export { nameNodeAddress, rpcOptions, runsLocally, workerName } from "./derived";
export type { Setting } from "./setting";
export { findSetting, settings } from "./settings";
export { formatSiteFile, parseSiteFile, readSiteFiles, siteFileFor, siteFileNames } from "./site-files";
export { javaClass, parseHdfsUri } from "./value-types";
