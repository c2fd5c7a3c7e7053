/** A job's counters, events and settings. */

import type { JobRecord } from "@howdah/rpc/generated/mapreduce";
import type { VNode } from "preact";
import { groupBy, timeOfDay } from "../format";
import { Card } from "../parts";

export function Details({ record: { counters, details } }: { record: Omit<JobRecord, "files"> }): VNode {
  return (
    <div class="columns">
      <Card title="Counters">
        {counters.length === 0 && <p class="muted">They appear as tasks succeed.</p>}
        {groupBy(counters, ({ group }) => group).map(([group, own]) => (
          <Pairs
            key={group}
            caption={group}
            pairs={own.map(({ name, value }) => [name, BigInt(value).toLocaleString("en")])}
          />
        ))}
      </Card>
      <div class="stack">
        {Boolean(details?.events.length) && (
          <Card title="Events">
            <ol class="events">
              {details?.events.toReversed().map(({ number: key, timeMs, text }) => (
                <li key={key} class="warn">
                  <time>{timeOfDay(timeMs)}</time>
                  <span>{text}</span>
                </li>
              ))}
            </ol>
          </Card>
        )}
        <Card title="Settings">
          {details ? <Settings settings={details.settings} /> : <p class="muted">They are not on record.</p>}
        </Card>
      </div>
    </div>
  );
}

const clusterSettingNames = /^(dfs|fs|ha|hadoop|howdah|ipc|net|yarn|journalnode-\d+|mapreduce\.(jobhistory|shuffle))\./;

function Settings({ settings }: { settings: Record<string, string> }): VNode {
  const all = Object.entries(settings).sort();
  const own = all.filter(([name]) => !clusterSettingNames.test(name));
  return (
    <>
      {own.length > 0 ? <Pairs pairs={own} /> : <p class="muted">It has none of its own.</p>}
      <details>
        <summary>Those for the cluster</summary>
        <Pairs pairs={all.filter(([name]) => clusterSettingNames.test(name))} />
      </details>
    </>
  );
}

function Pairs({ caption, pairs }: { caption?: string; pairs: [string, string][] }): VNode {
  return (
    <table class="pairs">
      {caption && <caption>{caption}</caption>}
      <tbody>
        {pairs.map(([name, value]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{value}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
