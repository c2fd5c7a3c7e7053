import type { VNode } from "preact";
import type { JobView } from "../../views";
import { ask } from "../dialog";
import { duration, moment, number } from "../format";
import { useLive } from "../live";
import { Banner, Card, Facts, Heading, Loaded, Meter, State } from "../parts";
import { act } from "../requests";
import { linkTo, type Route } from "../route";
import { type Attempt, attemptsOf, localities, outcomes } from "./attempts";
import { Details } from "./details";
import { Logs } from "./logs";
import { Timeline } from "./timeline";

export function JobPage({ query }: Pick<Route, "query">): VNode {
  const live = useLive("job", { id: query.id ?? "" });
  const job = live.value;
  const title = job?.name || query.id || "Job";
  const kill = (id: string): Promise<void> =>
    ask({
      title: `Kill ${title}?`,
      note: "Its tasks are stopped, and it leaves no output.",
      verb: "Kill",
      isDangerous: true,
      run: () => act("killJob", { id }),
    });
  const shown = (
    <span class="crumbs">
      <a href={linkTo("jobs")}>Jobs</a>
      <span>{title}</span>
    </span>
  );
  return (
    <>
      <Heading title={title} shown={shown}>
        {job && <State badge={job.state} />}
        {job && !job.hasEnded && (
          <button type="button" class="danger" onClick={() => kill(job.id)}>
            Kill job
          </button>
        )}
      </Heading>
      <Loaded live={live}>{(found) => <Job job={found} query={query} />}</Loaded>
    </>
  );
}

function Job({ job, query }: { job: JobView } & Pick<Route, "query">): VNode {
  const { record, diagnostics, waitingFor, gap } = job;
  const attempts = attemptsOf(job);
  const failed =
    job.state.tone === "bad"
      ? attempts.findLast(({ kind, outcome }) => kind !== "master" && outcome === "FAILURE")
      : undefined;
  const chosen =
    attempts.find(({ id }) => id === query.attempt) ??
    failed ??
    attempts.findLast(({ kind }) => kind === "master") ??
    attempts[0];
  const progress = (fraction: number, total?: number): VNode => (
    <span class="progress">
      <Meter fraction={fraction} tone={fraction === 1 ? "good" : "busy"} />
      {Math.floor(100 * fraction)}%{total !== undefined && ` of ${number(total)}`}
    </span>
  );
  const facts = {
    Id: job.id,
    User: job.user,
    Queue: job.queue ? <a href={linkTo("queues")}>{job.queue}</a> : undefined,
    Submitted: moment(job.startedMs),
    Time: duration(job.elapsedMs),
    Progress: record ? undefined : progress(job.progress),
    Maps: record?.maps ? progress(record.mapFraction, record.maps) : undefined,
    Reduces: record?.reduces ? progress(record.reduceFraction, record.reduces) : undefined,
  };
  return (
    <>
      {waitingFor && <Banner>It waits for {waitingFor}.</Banner>}
      {diagnostics && <pre class={`banner ${job.state.tone === "bad" ? "bad" : "quiet"}`}>{diagnostics}</pre>}
      {gap && <Banner tone="quiet">{gap}</Banner>}
      <Card>
        <Facts facts={facts} />
      </Card>
      <Timeline job={job} attempts={attempts} chosen={chosen} />
      {chosen && <Chosen job={job} attempt={chosen} query={query} />}
      {record && <Details record={record} />}
    </>
  );
}

function Chosen({ job, attempt, query }: { job: JobView; attempt: Attempt } & Pick<Route, "query">): VNode {
  const { id, title, outcome, node, startedMs, endMs, locality, isSpeculative, status, diagnostics, containerId } =
    attempt;
  const facts = {
    [attempt.kind === "master" ? "Container" : "Attempt"]: id,
    State: outcomes[outcome] + (isSpeculative ? ", speculative" : ""),
    Node: node,
    Input: locality && localities[locality],
    Time: duration(endMs - startedMs),
    Status: status || undefined,
  };
  return (
    <Card title={title}>
      <Facts facts={facts} />
      {diagnostics && diagnostics !== job.diagnostics && (
        <pre class={`banner ${outcome === "FAILURE" ? "bad" : "quiet"}`}>{diagnostics}</pre>
      )}
      <Logs job={job} containerId={containerId} query={query} />
    </Card>
  );
}
