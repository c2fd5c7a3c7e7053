/**
 * Asks for a file's status once in each millisecond, whether earlier calls have been answered or not, so that a pause
 * counts for as many calls as it holds up. It is a process of its own, which starts and stops at each message.
 */
import { loadConfiguration, nodeHost } from "@howdah/api/environment";
import { HdfsClient } from "@howdah/hdfs-client";
import { filesPerTree, owner, pathOf } from "./namespace";

const config = await loadConfiguration([], process.argv[2]);
const { nameNode } = new HdfsClient(nodeHost(config), config, { user: owner });
const calls: Promise<number>[] = [];
let timer: NodeJS.Timeout | undefined;

async function probe(): Promise<number> {
  const startedMs = performance.now();
  await nameNode.getStatus({ path: pathOf(Math.floor(Math.random() * filesPerTree)) });
  return performance.now() - startedMs;
}

process.on("message", async (order) => {
  clearInterval(timer);
  if (order === "start") timer = setInterval(() => calls.push(probe()), 1);
  process.send?.(await Promise.all(calls.splice(0)));
});
process.on("disconnect", () => process.exit()).send?.([]);
