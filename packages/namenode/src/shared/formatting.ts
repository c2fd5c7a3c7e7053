/** Ties name directories to a journal on the JournalNodes: a new one, or the one that another NameNode has. */
import type { Configuration, HaSettings } from "@howdah/config";
import { formatJournal } from "@howdah/journal";
import { HowdahError, randomId } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import type { ClusterIdentity } from "@howdah/rpc/generated/datanode-tracker";
import type { CopyState } from "@howdah/rpc/generated/journalnode";
import { fillAll, newFileSystem } from "../storage/formatting";
import type { Loaded } from "../storage/name-storage";
import { type Survey, withSurvey } from "../storage/survey";
import { imageOf, Peers } from "./peers";
import { ownerOf } from "./shared-storage";

/** The JournalNodes, as they were when their user agreed to replace what they hold. */
interface Journal {
  ha: HaSettings;
  states: CopyState[];
}

export function formatSharedStorage(
  host: Host,
  config: Configuration,
  journal: Journal,
  clusterId?: string,
): Promise<Loaded> {
  return withSurvey(host, config, (survey) => share(host, journal, survey, newFileSystem(host, config, clusterId)));
}

export function initializeSharedEdits(host: Host, config: Configuration, journal: Journal): Promise<Loaded> {
  return withSurvey(host, config, async (survey) => {
    const loaded = await survey.load();
    if (!loaded) throw survey.refusal("To start a new file system: hdfs namenode -format");
    if (loaded.identity.journalId) await giveUpLaterEdits(host, config, journal, loaded);
    return share(host, journal, survey, loaded);
  });
}

/** What came after the image goes with the last journal, unless another NameNode can still save it. */
async function giveUpLaterEdits(
  host: Host,
  config: Configuration,
  { ha, states }: Journal,
  loaded: Loaded,
): Promise<void> {
  const { identity, namespace, lastTxId } = loaded;
  const others = new Peers(host, config, ha);
  const { peers } = await others.ask(identity.journalId).finally(() => others.close());
  const ahead = peers.find((peer) => peer.lastTxId > lastTxId);
  if (ahead) {
    const problem = `${ahead.name} has transaction ${ahead.lastTxId}, and this one's image ends at ${lastTxId}`;
    throw new HowdahError(
      "inUse",
      `${problem}. To fetch what it has, first run: hdfs namenode -bootstrapStandby -force`,
    );
  }
  const committedTxId = Math.max(
    ...states.map((state) => (state.owner === ownerOf(identity) ? state.committedTxId : 0)),
  );
  if (committedTxId > lastTxId)
    host.log.warn(`Transactions ${lastTxId + 1} to ${committedTxId} are in no image here, and are given up`);
  namespace.blocks.skipLostStamps();
}

export function bootstrapStandby(host: Host, config: Configuration, ha: HaSettings): Promise<Fetched> {
  return withSurvey(host, config, (survey) => fetchFromPeer(host, config, ha, survey, undefined));
}

/** The JournalNodes come first, so that a crash leaves directories from which it can be done again. */
export async function share(host: Host, { ha, states }: Journal, survey: Survey, loaded: Loaded): Promise<Loaded> {
  const identity = { ...loaded.identity, journalId: `J-${randomId(host.random)}` };
  await formatJournal(host, ha, { owner: ownerOf(identity), txId: loaded.lastTxId }, states);
  return fillAll(survey, { ...loaded, identity });
}

interface Fetched {
  identity: ClusterIdentity;
  imageTxId: number;
}

/** Rejects as `tryAgain` while no other NameNode has an image to give. */
export async function fetchFromPeer(
  host: Host,
  config: Configuration,
  ha: HaSettings,
  survey: Survey,
  journalId: string | undefined,
): Promise<Fetched> {
  const others = new Peers(host, config, ha);
  try {
    const { peers, problems } = await others.ask(journalId);
    const source = peers.find(({ isStandby }) => !isStandby) ?? peers[0];
    if (!source) throw new HowdahError("tryAgain", `It needs the image of another NameNode. ${problems.join(" ")}`);
    // A new image is known to be whole. If none can be saved, the last one may do.
    const [saved] = await Promise.allSettled([source.admin.saveImage({})]);
    const peer = saved.status === "fulfilled" ? { ...source, ...saved.value } : source;
    await survey.fill(peer.identity, imageOf(peer));
    host.log.info(`Fetched the image at transaction ${peer.imageTxId} from another NameNode`);
    return peer;
  } finally {
    others.close();
  }
}
