import { currentUser, nodeHost } from "@howdah/api/environment";
import type { Configuration } from "@howdah/config";
import { FileSystems } from "@howdah/file-systems";
import { HdfsClient } from "@howdah/hdfs-client";
import { tellWait } from "./output";

export function connectToAll(config: Configuration): FileSystems {
  return new FileSystems(nodeHost(config), config, { user: currentUser(config), onWait: tellWait });
}

export function connectToHdfs(config: Configuration): HdfsClient {
  return new HdfsClient(nodeHost(config), config, { user: currentUser(config), onWait: tellWait });
}
