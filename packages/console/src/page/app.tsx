import { render, type VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Summary } from "../views";
import { Dialogs } from "./dialog";
import { FilesPage } from "./files/page";
import { UploadProgress } from "./files/uploads";
import { JobPage } from "./jobs/job";
import { JobsPage } from "./jobs/list";
import { isConnected, useLive } from "./live";
import { NodesPage } from "./nodes";
import { Notices } from "./notices";
import { OverviewPage } from "./overview";
import { Banner, Empty } from "./parts";
import { QueuesPage } from "./queues";
import { linkTo, type Route, useRoute } from "./route";
import { useStore } from "./store";

const sections = { "": "Overview", nodes: "Nodes", files: "Files", jobs: "Jobs", queues: "Queues" };

function Page({ route: { page, query }, summary }: { route: Route; summary: Summary | undefined }): VNode {
  if (page === "") return <OverviewPage summary={summary} />;
  if (page === "nodes") return <NodesPage />;
  if (page === "files") return <FilesPage query={query} />;
  if (page === "jobs") return <JobsPage query={query} />;
  if (page === "job") return <JobPage query={query} />;
  if (page === "queues") return <QueuesPage />;
  return (
    <Empty title="There is no such page">
      <a href={linkTo("")}>Go to the overview</a>
    </Empty>
  );
}

/** It follows the system until it is first used. */
function ThemeButton(): VNode {
  const [theme, setTheme] = useState(() => localStorage.getItem("theme"));
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
    if (theme) localStorage.setItem("theme", theme);
  }, [theme]);
  return (
    <button
      type="button"
      class="plain theme"
      aria-label={isDark ? "Light theme" : "Dark theme"}
      onClick={() => setTheme(isDark ? "light" : "dark")}
    />
  );
}

function App(): VNode {
  const [route, isOnline] = [useRoute(), useStore(isConnected)];
  const { value: summary } = useLive("summary", {});
  const { page, query } = route;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // The link that was followed may be gone, and the keyboard must have somewhere to go on from.
    if (document.activeElement === document.body && location.hash)
      document.querySelector("main")?.focus({ preventScroll: true });
  }, [page, query.path, query.after, query.id]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={linkTo("")}>
          <img src="console/icon.svg" alt="" />
          Howdah
        </a>
        <nav class="tabs" aria-label="Pages">
          {Object.entries(sections).map(([name, title]) => (
            <a key={name} href={linkTo(name)} aria-current={name === page || name === `${page}s`}>
              {title}
            </a>
          ))}
        </nav>
        {summary && <span class="muted user">as {summary.user}</span>}
        {summary?.canSignOut && (
          <button
            type="button"
            class="plain"
            onClick={() => void fetch("sign-out", { method: "POST" }).then(() => location.reload())}
          >
            Sign out
          </button>
        )}
        <ThemeButton />
      </header>
      <main tabIndex={-1} class={summary?.isAdministrator === false ? "visitor" : undefined}>
        {!isOnline && (
          <Banner tone="bad">
            The console's server does not answer, so what you see is not live. It is tried again each second.
          </Banner>
        )}
        {page !== "" && summary && summary.tone !== "good" && (
          <Banner tone={summary.tone}>
            {summary.sentence} <a href={linkTo("")}>Overview</a>
          </Banner>
        )}
        <UploadProgress />
        <Page route={route} summary={summary} />
      </main>
      <Dialogs />
      <Notices />
    </>
  );
}

render(<App />, document.body);
