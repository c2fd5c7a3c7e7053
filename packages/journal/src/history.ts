import type { LogPosition, Stretch } from "@howdah/rpc/generated/journalnode";

/**
 * The outline of a copy of a journal: where it begins, and its last position of each epoch. An epoch has one writer,
 * so two copies with the same position have the same records up to there, and outlines tell where copies part.
 */
export class History {
  constructor(public positions: LogPosition[]) {}

  /** All up to here was committed, and has been purged. */
  get start(): LogPosition {
    return this.positions[0] as LogPosition;
  }

  get last(): LogPosition {
    return this.positions.at(-1) as LogPosition;
  }

  /** For a txid from the start to the last. */
  at(txId: number): LogPosition {
    return { txId, epoch: (this.positions.find((end) => end.txId >= txId) as LogPosition).epoch };
  }

  holds({ txId, epoch }: LogPosition): boolean {
    return txId <= this.start.txId || (txId <= this.last.txId && this.at(txId).epoch === epoch);
  }

  extend(position: LogPosition): void {
    if (this.positions.length > 1 && this.last.epoch === position.epoch) this.positions.pop();
    this.positions.push(position);
  }

  cutAfter(txId: number): void {
    this.positions = [...this.positions.filter((end) => end.txId < txId), this.at(txId)];
  }

  startAt(start: LogPosition): void {
    this.positions = [start, ...this.positions.filter((end) => end.txId > start.txId)];
  }

  /** Up to which txid the two are known to agree. */
  sharedTxId(other: History): number {
    const endIn = ({ positions }: History, epoch: number): number =>
      positions.findLast((end) => end.epoch === epoch)?.txId ?? 0;
    return Math.max(...this.positions.map(({ epoch }) => Math.min(endIn(this, epoch), endIn(other, epoch))));
  }

  /** The later writer counts first, and length only after that. */
  isAheadOf({ last }: History): boolean {
    return (this.last.epoch - last.epoch || this.last.txId - last.txId) > 0;
  }
}

export function endOf({ after, batches }: Stretch): number {
  return batches.reduce((txId, { records }) => txId + records.length, after.txId);
}
