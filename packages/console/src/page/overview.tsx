import type { ComponentChildren, VNode } from "preact";
import type { Overview, Summary } from "../views";
import { Chart } from "./chart";
import { Daemon } from "./daemon";
import { bytes, count, groupBy, megabytes, number, timeOfDay } from "./format";
import { useLive } from "./live";
import { Banner, Card, Empty, Heading, Loaded, Meter } from "./parts";
import { linkTo } from "./route";

export function OverviewPage({ summary }: { summary: Summary | undefined }): VNode {
  const live = useLive("overview", {});
  return (
    <>
      <div class={`verdict ${summary?.tone ?? "quiet"}`} role="status">
        <Heading title="Overview" shown={summary?.sentence ?? "Asking the masters…"} />
      </div>
      <Loaded live={live}>
        {(view) => (
          <>
            {view.safeMode && <Banner>Safe mode is on: {view.safeMode}</Banner>}
            <Figures view={view} />
            <Charts view={view} />
            <div class="columns">
              <div class="stack">
                <Workers workers={view.workers} />
                <Card title="Masters">
                  <div class="rows">
                    {view.masters.map((daemon) => (
                      <Daemon key={daemon.title} daemon={daemon} />
                    ))}
                  </div>
                </Card>
              </div>
              <Events events={view.events} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function Figure({
  name,
  value = "–",
  fraction,
  children,
}: {
  name: string;
  value?: string;
  fraction?: number;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="card figure">
      <h2>{name}</h2>
      <strong>{value}</strong>
      <span class="muted">{children ?? "Not known"}</span>
      {fraction !== undefined && <Meter fraction={fraction} />}
    </div>
  );
}

function Figures({ view: { storage, compute } }: { view: Overview }): VNode {
  return (
    <div class="figures">
      <Figure
        name="DFS Used"
        value={storage && bytes(storage.usedBytes)}
        fraction={storage && storage.usedBytes / storage.capacityBytes}
      >
        {storage &&
          `${count(storage.blocks, "block")} in ${count(storage.files, "file or folder", "files and folders")}`}
      </Figure>
      <Figure
        name="DFS Remaining"
        value={storage && bytes(storage.freeBytes)}
        fraction={storage && storage.freeBytes / storage.capacityBytes}
      >
        {storage && `of ${bytes(storage.capacityBytes)}`}
      </Figure>
      <Figure
        name="Memory in use"
        value={compute && megabytes(compute.usedMb)}
        fraction={compute && compute.usedMb / compute.capacityMb}
      >
        {compute && `of ${megabytes(compute.capacityMb)}`}
      </Figure>
      <Figure name="Jobs running" value={compute && number(compute.running)}>
        {compute && (
          <a href={linkTo("jobs")}>
            {compute.waiting > 0 ? `${number(compute.waiting)} more waiting` : "See all jobs"}
          </a>
        )}
      </Figure>
    </div>
  );
}

function Charts({ view: { samples, nowMs } }: { view: Overview }): VNode {
  const shared = { samples, nowMs, floor: 4, format: number };
  return (
    <div class="charts">
      <Chart
        {...shared}
        title="Throughput"
        floor={2 ** 20}
        format={(rate) => `${bytes(rate)}/s`}
        series={[
          { figure: "readRate", label: "read", color: "teal" },
          { figure: "writeRate", label: "write", color: "busy" },
        ]}
      />
      <Chart {...shared} title="Containers" series={[{ figure: "containers", color: "violet" }]} />
      <Chart {...shared} title="Blocks to repair" series={[{ figure: "blocksToRepair", color: "warn" }]} />
    </div>
  );
}

function Workers({ workers }: Pick<Overview, "workers">): VNode {
  return (
    <Card title="Workers" aside={<a href={linkTo("nodes")}>Details</a>}>
      {workers.length === 0 && <Empty title="No worker has joined">Each appears here when it does.</Empty>}
      {groupBy(workers, ({ rack }) => rack).map(([rack, members]) => (
        <div key={rack} class="rack-row">
          <span class="muted">{rack}</span>
          <ul>
            {members.map(({ name, state }) => (
              <li key={name} class={`chip ${state.tone}`}>
                {name}
                {state.tone !== "good" && <em> {state.label}</em>}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Card>
  );
}

function Events({ events }: Pick<Overview, "events">): VNode {
  return (
    <Card title="Events">
      {!events && <Empty title="Only for administrators">Your own jobs have their events on their pages.</Empty>}
      {events?.length === 0 && (
        <Empty title="Nothing has happened yet">Failures, repairs and jobs are told here.</Empty>
      )}
      <ol class="events">
        {events?.map(({ timeMs, text, isTrouble }) => (
          <li key={`${timeMs}${text}`} class={isTrouble ? "warn" : "quiet"}>
            <time title={new Date(timeMs).toLocaleString()}>{timeOfDay(timeMs)}</time>
            <span>
              {text.split(/(application_\d+_\d+)/).map((part, index) =>
                index % 2 === 0 ? (
                  part
                ) : (
                  <a key={part} href={linkTo("job", { id: part })}>
                    {part}
                  </a>
                ),
              )}
            </span>
          </li>
        ))}
      </ol>
    </Card>
  );
}
