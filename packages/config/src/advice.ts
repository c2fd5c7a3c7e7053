/** No setting is silently ignored: what looks like one of Hadoop's or ours but does nothing gets a warning. */
import { closest, distance } from "fastest-levenshtein";
import type { Property } from "./configuration";
import { findSetting, settingsByName } from "./settings";

const reservedPrefix = /^(dfs|fs|ha|hadoop|howdah|io|ipc|mapred|mapreduce|net|stream|topology|yarn)\./i;
const maxTypoDistance = 2;

const jvmOnly: [names: RegExp, hint: string][] = [
  [/command-opts$/, "; a master's heap follows yarn.app.mapreduce.am.resource.mb"],
  [/partitioner\.class$/, "; Streaming has -partitioner, and a job of your own a partitioner"],
  [/^io\.compression\.codecs$/, "; a file's suffix picks its codec"],
  [/handler\.count$|thread|\.class$|\.impl$|classpath$|shortcircuit|domain\.socket|vmem/, ""],
];

export function adviseOn(properties: Property[]): string[] {
  const isReferredTo = (name: string): boolean => properties.some(({ value }) => value.includes(`\${${name}}`));
  return properties.flatMap(({ name, value, source }) => {
    const subject = `${name} (in ${source})`;
    if (/^mapred.*\.java\.opts$/.test(name) && findSetting(name) && value.replace(/-Xmx\S+/g, "").trim()) {
      return [`${subject} only suits a JVM, and has no effect apart from its -Xmx.`];
    }
    if (findSetting(name) || isReferredTo(name)) return [];
    const nearest = closest(name.toLowerCase(), [...settingsByName.keys()]);
    if (distance(name.toLowerCase(), nearest) <= maxTypoDistance) {
      return [`${subject} is not a setting. Did you mean ${findSetting(nearest)?.name}?`];
    }
    // Other names are the job's own business.
    if (!reservedPrefix.test(name)) return [];
    const hint = jvmOnly.find(([names]) => names.test(name))?.[1];
    return [
      hint === undefined
        ? `${subject} has no effect in Howdah.`
        : `${subject} only suits a JVM and has no effect${hint}.`,
    ];
  });
}
