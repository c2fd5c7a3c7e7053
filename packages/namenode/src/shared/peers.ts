import { type Configuration, type HaSettings, rpcOptions } from "@howdah/config";
import { formatAddress, HowdahError, messageOf, withDeadline } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import { NameNodeAdmin, type StorageState } from "@howdah/rpc/generated/namenode-admin";
import type { Image } from "../storage/image";
import { downloadImage } from "../storage/image-directory";

export type Peer = StorageState & { name: string; admin: RpcClient<NameNodeAdmin> };

/** The other NameNodes of the nameservice. */
export class Peers {
  private readonly all: Pick<Peer, "name" | "admin">[];

  constructor(
    private readonly host: Host,
    config: Configuration,
    private readonly ha: HaSettings,
  ) {
    const options = { ...rpcOptions(config, host.userName), patienceMs: 0 };
    this.all = ha.peers.map((address) => ({
      name: `The NameNode at ${formatAddress(address)}`,
      admin: connect(host, NameNodeAdmin, { role: "NameNode", address }, options),
    }));
  }

  /**
   * Gives those that answer, the one with the newest image first, and says what is wrong with each of the rest.
   * @param journalId The journal that they must be of, if any.
   */
  async ask(journalId: string | undefined): Promise<{ peers: Peer[]; problems: string[] }> {
    const [peers, problems] = [[] as Peer[], [] as string[]];
    const ask = async ({ name, admin }: Pick<Peer, "name" | "admin">): Promise<void> => {
      try {
        const state = await withDeadline(this.host.clock, this.ha.leaseMs, name, admin.getStorage({}));
        const found = state.identity.journalId;
        if (found && found === (journalId ?? found)) peers.push({ ...state, name, admin });
        else problems.push(`${name} ${found ? "is of another journal" : "keeps its own edit log"}.`);
      } catch (error) {
        if (!(error instanceof HowdahError)) throw error;
        // Its own words may quote this NameNode's.
        problems.push(error.kind === "standby" ? `${name} has not loaded an image.` : error.message);
      }
    };
    await Promise.all(this.all.map(ask));
    return { peers: peers.sort((a, b) => b.imageTxId - a.imageTxId), problems };
  }

  close(): void {
    for (const { admin } of this.all) admin.close();
  }
}

/** A failure on the peer's side is `tryAgain`, so that it is not held against the directory that takes the image. */
export function imageOf({ name, admin, imageTxId: txId }: Peer): Image {
  return {
    txId,
    async *parts() {
      try {
        yield* downloadImage(admin, txId);
      } catch (cause) {
        throw new HowdahError("tryAgain", `${name} did not give its image: ${messageOf(cause)}`, { cause });
      }
    },
  };
}
