import { currentUser, nodeHost } from "@howdah/api/environment";
import type { Configuration } from "@howdah/config";
import type { RpcClient } from "@howdah/rpc";
import type { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import { connectToResourceManager } from "@howdah/yarn-client";
import { tellWait } from "../output";

export type Yarn = RpcClient<ResourceManager>;

export function connectToYarn(config: Configuration): Yarn {
  return connectToResourceManager(nodeHost(config), config, { user: currentUser(config), onWait: tellWait });
}

export function connectAsAdministrator(config: Configuration): Yarn {
  return connectToResourceManager(nodeHost(config), config, {
    user: currentUser(config),
    onWait: tellWait,
    isAdministering: true,
  });
}
