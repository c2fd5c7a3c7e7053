/** Keeps a deposed NameNode's orders from taking effect behind its successor's back. All links share it. */
export class Fence {
  /** Resolves when every deletion that was accepted so far is done. */
  deletions = Promise.resolve();
  private queuedDeletions = 0;
  /** By journal, since a new one counts its epochs anew. */
  private readonly newestEpochs = new Map<string, number>();

  /** Hears a NameNode's epoch, and tells whether it is the newest. One that is not active has none. */
  admits(journalId: string, epoch: number | undefined): boolean {
    if (epoch === undefined || epoch < (this.newestEpochs.get(journalId) ?? 0)) return false;
    this.newestEpochs.set(journalId, epoch);
    return true;
  }

  get isDeleting(): boolean {
    return this.queuedDeletions > 0;
  }

  queueDeletion(work: () => Promise<void>): void {
    this.queuedDeletions++;
    this.deletions = this.deletions.then(work).finally(() => this.queuedDeletions--);
  }
}
