import { currentUser, nodeHost } from "@howdah/api/environment";
import { type Configuration, priority } from "@howdah/config";
import type { RpcClient } from "@howdah/rpc";
import type { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import { connectToResourceManager } from "@howdah/yarn-client";
import { tellWait } from "../hdfs-connection";
import { UsageError } from "../usage";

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

/** Every id of a job has its application's in it, so any of them will do. */
export function applicationIdIn(id: string | undefined): string {
  const numbers = /^(?:application|job|task|attempt|container(?:_e\d+)?)_(\d+_\d+)(_|$)/.exec(id?.trim() ?? "")?.[1];
  if (numbers) return `application_${numbers}`;
  throw new UsageError(id ? `${id} is not an id, such as application_1700000000000_0001` : "An id is missing");
}

/** A row in one of Hadoop's tables. A name cannot break it, whatever it holds. */
export function paddedRow(widths: number[], cells: unknown[]): string {
  return cells.map((cell, column) => oneLine(String(cell)).padStart(widths[column] ?? 0)).join("\t");
}

export function formatFields(title: string, fields: Record<string, unknown>): string {
  return [title, ...Object.entries(fields).map(([name, value]) => `\t${name} : ${value}`)].join("\n");
}

export function parsePriority(text: string): number {
  const value = priority.parse(text.trim());
  if (value !== undefined) return value;
  throw new UsageError(`A priority is ${priority.allowed}, not ${text}`);
}

export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
