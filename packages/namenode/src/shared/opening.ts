/** Loads the newest image. Where there is none that the journal follows on from, another NameNode supplies one. */
import { type Configuration, type HaSettings, settings } from "@howdah/config";
import { surveyUnusedJournal } from "@howdah/journal";
import { HowdahError } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import { newFileSystem } from "../storage/formatting";
import { type Survey, withSurvey } from "../storage/survey";
import { fetchFromPeer, share } from "./formatting";
import { SharedStorage } from "./shared-storage";

export function openSharedStorage(
  host: Host,
  config: Configuration,
  ha: HaSettings,
  { formatIfEmpty, isBehind }: { formatIfEmpty: boolean; isBehind: boolean },
): Promise<SharedStorage> {
  const open = async (survey: Survey): Promise<SharedStorage> => {
    const journalId = survey.identity?.journalId;
    let loaded = journalId && !isBehind ? await survey.load() : undefined;
    if (!loaded) {
      if (isBehind) host.log.warn("The journal no longer reaches back to this NameNode's image");
      if (journalId) await fetchFromPeer(host, config, ha, survey, journalId);
      else if (formatIfEmpty) await setUp(host, config, ha, survey);
      else throw notSetUp(survey);
      loaded = await survey.load();
    }
    if (loaded) return new SharedStorage(host, config.get(settings.keptImages), loaded);
    throw survey.refusal("To fetch another NameNode's image: hdfs namenode -bootstrapStandby");
  };
  return withSurvey(host, config, open, { staysOpen: true });
}

/** Only the first NameNode begins a journal, and never in place of one that may hold a file system. */
async function setUp(host: Host, config: Configuration, ha: HaSettings, survey: Survey): Promise<void> {
  const states = ha.isFirst ? await surveyUnusedJournal(host, ha) : undefined;
  if (survey.identity) {
    const loaded = states && (await survey.load());
    if (!loaded) throw notSetUp(survey);
    await share(host, { ha, states }, survey, loaded);
  } else if (survey.isBlank && states?.every(({ committedTxId }) => committedTxId === 0)) {
    await share(host, { ha, states }, survey, newFileSystem(host, config));
  } else await fetchFromPeer(host, config, ha, survey, undefined);
}

function notSetUp(survey: Survey): HowdahError {
  const join = "to join a NameNode that runs: hdfs namenode -bootstrapStandby";
  if (!survey.identity) return survey.refusal(`To start a new file system: hdfs namenode -format. Or, ${join}`);
  const cure = `To move it to the JournalNodes: hdfs namenode -initializeSharedEdits. Or, ${join}`;
  return new HowdahError("badSetting", `${survey.paths} holds an edit log of its own. ${cure}`);
}
