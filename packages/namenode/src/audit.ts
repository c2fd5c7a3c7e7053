/** Who did what to which path, in the layout of Hadoop's audit log. */
import { isError } from "@howdah/platform";
import type { Caller, Handlers, Identity } from "@howdah/rpc";
import type { NameNode } from "@howdah/rpc/generated/namenode";

export interface AuditLog {
  readonly isOn: boolean;
  write(line: string): void;
}

type Request = { path?: string; from?: string; to?: string; sources?: string[] } & Record<string, unknown>;

const attributeCommands = {
  mode: "setPermission",
  owner: "setOwner",
  group: "setOwner",
  replication: "setReplication",
};
const aclCommands: Record<string, string> = {
  MODIFY: "modifyAclEntries",
  REMOVE: "removeAclEntries",
  SET: "setAcl",
  REMOVE_DEFAULT: "removeDefaultAcl",
  REMOVE_ALL: "removeAcl",
};

/** A writer's calls between its create and its close are left out, as they are in Hadoop. */
const commands: Partial<Record<keyof NameNode, string | ((request: Request) => string)>> = {
  getStatus: "getfileinfo",
  list: "listStatus",
  listWithBlocks: "listStatus",
  getContentSummary: "contentSummary",
  getBlockLocations: "open",
  checkAccess: "checkAccess",
  getAcl: "getAclStatus",
  getXattrs: "getXAttrs",
  listSnapshottable: "listSnapshottableDirectory",
  listSnapshots: "ListSnapshot",
  compareSnapshots: "computeSnapshotDiff",
  makeDirectories: "mkdirs",
  claimDirectory: "mkdirs",
  rename: "rename",
  move: "rename",
  delete: "delete",
  setAttributes: (request) =>
    Object.entries(attributeCommands).find(([field]) => request[field] !== undefined)?.[1] ?? "setTimes",
  changeAcl: ({ action }) => aclCommands[String(action)] ?? "setAcl",
  setXattr: ({ value }) => (value ? "setXAttr" : "removeXAttr"),
  concat: "concat",
  setQuota: "setQuota",
  allowSnapshots: ({ isAllowed }) => (isAllowed ? "allowSnapshot" : "disallowSnapshot"),
  createSnapshot: "createSnapshot",
  renameSnapshot: "renameSnapshot",
  deleteSnapshot: "deleteSnapshot",
  create: "create",
  append: "append",
  truncate: "truncate",
  recoverLease: "recoverLease",
};

/** A name must not be able to start a line or a field of its own. */
const escaped = (text: string | undefined): string => (text === undefined ? "null" : JSON.stringify(text).slice(1, -1));

function proofOf(user: string, identity: Identity | undefined): string {
  const kind = `(auth:${identity?.proof.toUpperCase() ?? "SIMPLE"})`;
  return !identity || identity.user === user ? kind : `(auth:PROXY) via ${identity.user} ${kind}`;
}

/** Calls that succeed, and those that are denied. */
export function audited(handlers: Handlers<NameNode>, log: AuditLog): Handlers<NameNode> {
  const wrapped = Object.entries(commands).map(([name, command]) => {
    const handle = handlers[name as keyof NameNode] as (request: unknown, caller: Caller) => Promise<unknown>;
    const note = (request: Request, { user, host, identity }: Caller, isAllowed: boolean): void => {
      const { path, from, to, sources } = request;
      const [source, target] = sources ? [`[${sources.join(", ")}]`, path] : [path ?? from, to];
      const cmd = typeof command === "string" ? command : command(request);
      log.write(
        `allowed=${isAllowed}\tugi=${escaped(user)} ${proofOf(user, identity)}\tip=/${host}\tcmd=${cmd}\tsrc=${escaped(source)}\tdst=${escaped(target)}\tperm=null\tproto=rpc`,
      );
    };
    const noting = async (request: Request, caller: Caller): Promise<unknown> => {
      const response = await handle(request, caller).catch((error: unknown) => {
        if (isError(error, "accessDenied")) note(request, caller, false);
        throw error;
      });
      note(request, caller, true);
      return response;
    };
    return [name, (request: Request, caller: Caller) => (log.isOn ? noting : handle)(request, caller)];
  });
  return { ...handlers, ...Object.fromEntries(wrapped) };
}
