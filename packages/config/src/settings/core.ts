import { setting } from "../setting";
import {
  boolean,
  duration,
  fileSystemUri,
  groupsByUser,
  integer,
  listOf,
  localDirectory,
  matching,
  octalMode,
  optional,
  portRange,
  size,
  text,
  where,
} from "../value-types";

const ports = where(listOf(integer(1, 65535), ""), ({ length }) => length > 0, "ports, with commas between them");

export const coreSettings = {
  defaultFs: setting("fs.defaultFS", fileSystemUri, {
    default: "hdfs://127.0.0.1:8020",
    about: "The NameNode that clients and workers use, or a [mount table](administration.md#federation).",
    aliases: ["fs.default.name"],
  }),
  tmpDirectory: setting("hadoop.tmp.dir", localDirectory, {
    default: "/tmp/hadoop-${user.name}",
    about: "The parent of every directory that is not set by itself.",
  }),
  localReadBytes: setting(
    "io.file.buffer.size",
    where(size, (bytes) => bytes >= 512 && bytes <= 2 ** 28, "a size from 512 to 256m"),
    { default: "4m", about: "How much of a local file a copy reads at a time. Less is slower." },
  ),
  umask: setting("fs.permissions.umask-mode", octalMode, {
    default: "022",
    about: "Permission bits taken away from new files and directories.",
    aliases: ["dfs.umaskmode"],
  }),
  staticGroups: setting("hadoop.user.group.static.mapping.overrides", groupsByUser, {
    default: "",
    about: "The groups that each user belongs to. On a secure cluster, other users have those of the daemon's machine.",
  }),
  rpcTimeoutMs: setting("ipc.client.rpc-timeout.ms", duration("ms"), {
    default: "120s",
    about: "How long a call may go unanswered.",
  }),
  retryTimeoutMs: setting("howdah.client.retry.timeout", duration("s", { minMs: 0 }), {
    default: "60s",
    about: "How long a client waits for a master that went away, or for safe mode to end.",
  }),
  workerName: setting("howdah.worker.name", optional(matching(/^\w[\w.-]*$/, "a host name")), {
    default: "",
    about:
      "The name by which a DataNode, a NodeManager and a client know that they share a machine. Unset: the host name.",
  }),
  workerRack: setting("howdah.worker.rack", matching(/^(\/[\w.-]+)+$/, "a path such as /rack-1 or /dc1/rack4"), {
    default: "/default-rack",
    about: "The rack that this worker is in, unless the masters' table or script says another.",
  }),
  rackTable: setting("net.topology.table.file.name", optional(text), {
    default: "",
    about: "A file on the masters, with a host and its rack on each line.",
  }),
  rackScript: setting("net.topology.script.file.name", optional(text), {
    default: "",
    about: "A program on the masters that prints the rack of the address or name that it is given.",
    aliases: ["topology.script.file.name"],
  }),
  maxLogBytesOfDaemon: setting(
    "hadoop.log.maxfilesize",
    where(size, (bytes) => bytes >= 1024, "a size from 1k up"),
    {
      default: "32m",
      about: "The log of a daemon in the background becomes NAME.log.1 at this size.",
    },
  ),
  keptLogs: setting("hadoop.log.maxbackupindex", integer(1, 1000), {
    default: "10",
    about: "How many such older logs are kept.",
  }),
  audits: setting("howdah.namenode.audit", boolean, {
    default: "false",
    about: "Write an [audit log](administration.md#logs). So does HDFS_AUDIT_LOGGER in hadoop-env.sh.",
  }),
  gatewayBindHost: setting("howdah.gateway.bind-host", text, {
    default: "127.0.0.1",
    about: "The interface on which the gateway listens; 0.0.0.0 means all.",
  }),
  gatewayPorts: setting("howdah.gateway.ports", ports, {
    default: "8020,8032,10020",
    about: "Its ports. Each serves everything, so one is enough; these are where clients look without any settings.",
  }),
  gatewayDataNodePorts: setting("howdah.gateway.datanode-ports", optional(portRange), {
    default: "",
    about:
      "Ports that stand in for DataNodes, one for each, so that Hadoop's own clients need reach only the gateway. Without them, those clients dial the DataNodes.",
  }),
  gatewayHostName: setting("howdah.gateway.hostname", text, {
    default: "127.0.0.1",
    about: "Where those clients are told to dial these ports.",
  }),
  gatewayWebPort: setting("howdah.gateway.web-port", integer(0, 65535), {
    default: "9870",
    about: "Where it serves WebHDFS and the REST APIs, for the whole cluster.",
  }),
};
