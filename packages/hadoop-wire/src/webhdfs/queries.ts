import { Readable } from "node:stream";
import { settings } from "@howdah/config";
import { transferAddress } from "@howdah/hdfs-client";
import type { LocatedBlock } from "@howdah/rpc/generated/hdfs";
import type { InodeStatus, Listing } from "@howdah/rpc/generated/namenode";
import { serverDefaults, spaceOf, totalsOf } from "../facts";
import { refuseParameter } from "./address";
import { type Exchange, existing, type Operation, type Operations } from "./operation";

// Hadoop's numbers for CRC32C, and for keeping every replica on a disk.
const [checksumType, defaultStoragePolicyId] = [2, 7];

const getFileStatus: Operation = async (exchange) => ({
  FileStatus: fileStatus({ ...(await existing(exchange)), name: "" }),
});

export const queries: Operations = {
  "GET GETFILESTATUS": getFileStatus,
  "GET GETFILELINKSTATUS": getFileStatus,

  async "GET LISTSTATUS"(exchange) {
    const first = await pageAfter(exchange, "");
    exchange.reply.type("application/json");
    return Readable.from(wholeListing(exchange, first), { objectMode: false });
  },

  async "GET LISTSTATUS_BATCH"(exchange) {
    const { entries, remaining } = await pageAfter(exchange, exchange.address.text("startafter") ?? "");
    const partialListing = { FileStatuses: { FileStatus: entries.map(fileStatus) } };
    return { DirectoryListing: { partialListing, remainingEntries: remaining } };
  },

  async "GET GETCONTENTSUMMARY"({ hdfs, path }) {
    const { nameQuota: quota, ...totals } = totalsOf(await hdfs.nameNode.getContentSummary({ path }));
    return { ContentSummary: { ...totals, quota, typeQuota: {} } };
  },

  async "GET GETQUOTAUSAGE"({ hdfs, path }) {
    const {
      fileCount,
      directoryCount,
      spaceConsumed,
      nameQuota: quota,
      spaceQuota,
    } = totalsOf(await hdfs.nameNode.getContentSummary({ path }));
    return {
      QuotaUsage: {
        fileAndDirectoryCount: fileCount + directoryCount,
        spaceConsumed,
        quota,
        spaceQuota,
        typeQuota: {},
      },
    };
  },

  async "GET GETFILEBLOCKLOCATIONS"({ hdfs, path, address }) {
    const start = address.count("offset") ?? 0;
    const end = start + (address.count("length") ?? Number.POSITIVE_INFINITY);
    const blocks = (await hdfs.blockLocations(path)).filter(
      ({ offset, block }) => offset < end && offset + block.length > start,
    );
    return { BlockLocations: { BlockLocation: blocks.map(blockLocation) } };
  },

  async "GET CHECKACCESS"({ hdfs, path, address }) {
    const action =
      address.matching("fsaction", /^[r-][w-][x-]$/, "like r-x") ?? refuseParameter("fsaction", "it is missing");
    const access = Number.parseInt(action.replace(/\w/g, "1").replaceAll("-", "0"), 2);
    return void (await hdfs.nameNode.checkAccess({ path, access }));
  },

  "GET GETHOMEDIRECTORY": async ({ hdfs }) => ({ Path: hdfs.home }),
  "GET GETTRASHROOT": async ({ hdfs }) => ({ Path: `${hdfs.home}/.Trash` }),

  async "GET GETSERVERDEFAULTS"({ config }) {
    const { chunkBytes, packetBytes, bufferBytes } = serverDefaults;
    return {
      FsServerDefaults: {
        blockSize: config.get(settings.blockSize),
        replication: config.get(settings.replication),
        bytesPerChecksum: chunkBytes,
        writePacketSize: packetBytes,
        fileBufferSize: bufferBytes,
        checksumType,
        defaultStoragePolicyId,
        encryptDataTransfer: false,
        keyProviderUri: "",
        trashInterval: Math.ceil(config.get(settings.trashIntervalMs) / 60_000),
      },
    };
  },

  async "GET GETSTATUS"({ hdfs }) {
    const { capacityBytes, usedBytes, freeBytes } = spaceOf(await hdfs.admin.getReport({}));
    return { FsStatus: { capacity: capacityBytes, used: usedBytes, remaining: freeBytes } };
  },
};

function pageAfter({ hdfs, path }: Exchange, after: string): Promise<Listing> {
  return hdfs.nameNode.list({ path, after });
}

/** A page at a time, since most clients ask for all of a directory at once. */
async function* wholeListing(exchange: Exchange, first: Listing): AsyncGenerator<string> {
  const linesOf = ({ entries }: Listing): string[] => entries.map((status) => JSON.stringify(fileStatus(status)));
  yield `{"FileStatuses":{"FileStatus":[${linesOf(first).join(",\n")}`;
  for (let page = first; page.remaining > 0; ) {
    page = await pageAfter(exchange, page.entries.at(-1)?.name ?? "");
    yield ["", ...linesOf(page)].join(",\n");
  }
  yield "]}}";
}

export function fileStatus(status: InodeStatus): object {
  return {
    aclBit: status.hasAcl || undefined,
    snapshotEnabled: status.isSnapshottable || undefined,
    accessTime: status.accessedMs,
    blockSize: status.blockSize,
    childrenNum: status.childCount,
    fileId: status.id,
    group: status.group,
    length: status.length,
    modificationTime: status.modifiedMs,
    owner: status.owner,
    pathSuffix: status.name,
    permission: status.mode.toString(8),
    replication: status.replication,
    storagePolicy: 0,
    type: status.isDirectory ? "DIRECTORY" : "FILE",
  };
}

function blockLocation({ offset, block, locations }: LocatedBlock): object {
  const names = locations.map(transferAddress);
  return {
    offset,
    length: block.length,
    names,
    hosts: locations.map(({ host }) => host),
    topologyPaths: locations.map(({ rack }, index) => `${rack}/${names[index]}`),
    storageTypes: locations.map(() => "DISK"),
    cachedHosts: [],
    corrupt: false,
  };
}
