/**
 * The standby saves an image when one is due, and the other NameNodes fetch it. The active one saves its own if it
 * hears from no standby, or has waited twice as long.
 * Always true: edits are purged only when every NameNode can start without them.
 */
import type { Configuration, HaSettings } from "@howdah/config";
import { type Cancel, HowdahError, messageOf } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { checkpointCheckMs, isCheckpointDue } from "../storage/checkpoint-timing";
import { imageOf, Peers } from "./peers";
import type { SharedStorage } from "./shared-storage";

export class Checkpoints {
  private readonly peers: Peers;
  private lastCheckpointMs: number;
  private purgedTxId = 0;
  private cancelNext: Cancel | undefined;
  private isStopped = false;

  constructor(
    private readonly host: Host,
    private readonly config: Configuration,
    ha: HaSettings,
    private readonly storage: SharedStorage,
  ) {
    this.peers = new Peers(host, config, ha);
    this.lastCheckpointMs = host.clock.monotonicMs();
    this.planNext();
  }

  stop(): void {
    this.isStopped = true;
    this.cancelNext?.();
    this.peers.close();
  }

  private planNext(): void {
    const { clock, log, halt } = this.host;
    if (this.isStopped) return;
    this.cancelNext = clock.after(checkpointCheckMs(this.config), () => {
      this.look()
        .catch((error: unknown) => {
          if (!(error instanceof HowdahError)) throw error;
          if (!this.isStopped) log.warn(`Cannot take a checkpoint now: ${messageOf(error)}`);
        })
        .then(() => this.planNext(), halt);
    });
  }

  private async look(): Promise<void> {
    const { host, config, storage } = this;
    const { peers, problems } = await this.peers.ask(storage.identity.journalId);
    if (this.isStopped) return;
    const patience = storage.term && peers.some(({ isStandby }) => isStandby) ? 2 : 1;
    const age = {
      ms: (host.clock.monotonicMs() - this.lastCheckpointMs) / patience,
      transactions: Math.ceil((storage.journal.lastTxId - storage.imageTxId) / patience),
    };
    if (peers[0] && peers[0].imageTxId > storage.imageTxId) {
      await storage.adopt(imageOf(peers[0]));
      this.note(`Fetched the checkpoint at transaction ${storage.imageTxId}`);
    } else if (isCheckpointDue(config, age)) {
      await storage.saveImage();
      this.note(`Took a checkpoint at transaction ${storage.imageTxId}`);
    }

    const needlessTxId = Math.min(...[storage, ...peers].map((each) => each.needlessTxId));
    if (!storage.term || problems.length > 0 || needlessTxId <= this.purgedTxId) return;
    await storage.term.purgeThrough(needlessTxId);
    this.purgedTxId = needlessTxId;
    host.log.info(`Purged the journal up to transaction ${needlessTxId}`);
  }

  private note(checkpoint: string): void {
    this.lastCheckpointMs = this.host.clock.monotonicMs();
    this.host.log.info(checkpoint);
  }
}
