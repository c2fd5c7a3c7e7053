import { currentUser, nodeHost } from "@howdah/api/environment";
import type { Configuration } from "@howdah/config";
import { JobFinder } from "@howdah/mapreduce/finder";
import { tellWait } from "../output";

export function findJobs(config: Configuration): JobFinder {
  return new JobFinder(nodeHost(config), config, { user: currentUser(config), onWait: tellWait });
}
