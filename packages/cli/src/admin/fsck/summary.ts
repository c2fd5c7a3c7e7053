/** The totals that end a check, in Hadoop's layout. */
import { javaFloat } from "@howdah/platform";
import type { Tally } from "./findings";

export function formatSummary(tally: Tally, defaultReplication: number): string {
  const { files, checked, skipped, replicas, ailing } = tally;
  const ofBlocks = (count: number): string => share(count, checked.blocks);
  const average = checked.blocks > 0 ? ` (avg. block size ${Math.floor(checked.bytes / checked.blocks)} B)` : "";
  const aside = (label: string, count: number, unit = ""): string => (count > 0 ? ` (${label}: ${count}${unit})` : "");
  const lostBlocks = ailing.missing.blocks + ailing.corrupt.blocks;
  return [
    `Status: ${tally.status}`,
    ` Number of data-nodes:\t${tally.liveNodes.length}`,
    ` Number of racks:\t\t${tally.racks}`,
    ` Total dirs:\t\t\t${tally.directories}`,
    " Total symlinks:\t\t0",
    "",
    "Replicated Blocks:",
    ` Total size:\t${checked.bytes} B${aside("Total open files size", skipped.bytes, " B")}`,
    ` Total files:\t${files.checked}${aside("Files currently being written", files.skipped)}`,
    ` Total blocks (validated):\t${checked.blocks}${average}${aside("Total open file blocks (not validated)", skipped.blocks)}`,
    ...(lostBlocks > 0 ? lossBox(tally, ofBlocks(lostBlocks)) : []),
    ` Minimally replicated blocks:\t${ofBlocks(checked.blocks - lostBlocks)}`,
    ` Over-replicated blocks:\t${ofBlocks(ailing.overReplicated.blocks)}`,
    ` Under-replicated blocks:\t${ofBlocks(ailing.underReplicated.blocks)}`,
    ` Mis-replicated blocks:\t\t${ofBlocks(ailing.onOneRack.blocks)}`,
    ` Default replication factor:\t${defaultReplication}`,
    ` Average block replication:\t${javaFloat(replicas.live / (checked.blocks || 1))}`,
    ` Missing blocks:\t\t${ailing.missing.blocks}`,
    ` Corrupt blocks:\t\t${ailing.corrupt.blocks}`,
    ` Missing replicas:\t\t${share(replicas.lacking, replicas.live > 0 ? replicas.wanted : 0)}`,
  ].join("\n");
}

function lossBox({ files, ailing: { missing, corrupt } }: Tally, lostShare: string): string[] {
  const rule = "*".repeat(32);
  return [
    rule,
    `UNDER MIN REPL'D BLOCKS:\t${lostShare}`,
    "MINIMAL BLOCK REPLICATION:\t1",
    `CORRUPT FILES:\t${files.corrupt}`,
    ...(missing.blocks > 0 ? [`MISSING BLOCKS:\t${missing.blocks}`, `MISSING SIZE:\t\t${missing.bytes} B`] : []),
    ...(corrupt.blocks > 0 ? [`CORRUPT BLOCKS: \t${corrupt.blocks}`, `CORRUPT SIZE:\t\t${corrupt.bytes} B`] : []),
    rule,
  ].map((line) => `  ${line}`);
}

function share(count: number, whole: number): string {
  return whole > 0 ? `${count} (${javaFloat((100 * count) / whole)} %)` : String(count);
}
