import { join } from "node:path";
import type { Configuration } from "@howdah/config";
import type { Host } from "@howdah/rpc";
import { type JobSpecification, stagedFiles } from "./specification";

/** What a NodeManager gives to the master or to the tasks. */
export interface ContainerContext {
  host: Host;
  directory: string;
  environment: Record<string, string>;
  nodeConfig: Configuration;
}

export interface OpenJob extends ContainerContext {
  specification: JobSpecification;
  /** The job's settings beat the node's, except for those that the node has made final. */
  config: Configuration;
}

export async function openJob(container: ContainerContext): Promise<OpenJob> {
  const { host, directory, nodeConfig } = container;
  const text = String(await host.disk.readFile(join(directory, stagedFiles.specification)));
  const specification: JobSpecification = JSON.parse(text);
  return { ...container, specification, config: nodeConfig.with(specification.properties) };
}
