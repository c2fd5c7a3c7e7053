import { formatMode } from "@howdah/platform/file-mode";
import type { VNode } from "preact";
import type { FileView } from "../../views";
import { bytes, count, moment } from "../format";
import { useLive } from "../live";
import { Banner, Card, Empty, Facts, Heading, Loaded } from "../parts";
import { fileUrl } from "../requests";
import { go, linkTo, type Route } from "../route";
import { BlockMap } from "./block-map";
import { askForFolder, RenameAndDelete } from "./changes";
import { Directory } from "./directory";
import { isInSnapshot, nameOf, parentOf } from "./paths";
import { UploadButton } from "./uploads";

export function FilesPage({ query }: Pick<Route, "query">): VNode {
  const { after = "", firstBlock = "" } = query;
  const path = `/${(query.path ?? "").split("/").filter(Boolean).join("/")}`;
  const live = useLive("path", { path, after, firstBlock });
  const view = live.value;
  const mayChange = !isInSnapshot(path);
  return (
    <>
      <Heading title={nameOf(path) || "Files"} shown={<Crumbs path={path} />}>
        {view?.kind === "directory" && mayChange && (
          <>
            <button type="button" onClick={() => askForFolder(path)}>
              New folder
            </button>
            <UploadButton directory={path} />
          </>
        )}
        {view?.kind === "file" && mayChange && (
          <RenameAndDelete
            path={path}
            hasTrash={view.hasTrash}
            onGone={() => go(linkTo("files", { path: parentOf(path) }))}
          />
        )}
        {view?.kind === "file" && (
          <a class="button solid" href={fileUrl(path)} download>
            Download
          </a>
        )}
      </Heading>
      {!mayChange && <Banner tone="busy">This is in a snapshot, so it cannot be changed.</Banner>}
      <Loaded live={live}>
        {(found) =>
          found.kind === "directory" ? (
            <Directory path={path} after={after} view={found} />
          ) : (
            <File path={path} view={found} />
          )
        }
      </Loaded>
    </>
  );
}

function Crumbs({ path }: { path: string }): VNode {
  const names = path.split("/").filter(Boolean);
  return (
    <span class="crumbs">
      {["Files", ...names].map((name, depth) =>
        depth === names.length ? (
          <span key={name}>{name}</span>
        ) : (
          <a
            key={names.slice(0, depth).join("/")}
            href={linkTo("files", { path: `/${names.slice(0, depth).join("/")}` })}
          >
            {name}
          </a>
        ),
      )}
    </span>
  );
}

function File({ path, view }: { path: string; view: FileView }): VNode {
  const { length, replication, blockSize, owner, group, mode, modifiedMs, isOpen, id } = view.status;
  const facts = {
    Size: `${bytes(length)}${isOpen ? ", and being written" : ""}`,
    Blocks: `${view.blockCount} of up to ${bytes(blockSize)}`,
    Replication: count(replication, "replica"),
    Owner: `${owner}:${group}`,
    Mode: <span class="code">{formatMode(mode, false)}</span>,
    Changed: moment(modifiedMs),
  };
  return (
    <>
      <Card>
        <Facts facts={facts} />
      </Card>
      <BlockMap path={path} view={view} />
      {length > 0 && <Preview path={path} version={`${id}-${length}-${modifiedMs}`} />}
    </>
  );
}

function Preview(query: { path: string; version: string }): VNode {
  const live = useLive("preview", { path: query.path, version: query.version });
  const isCut = live.value?.text !== undefined && !live.value.isWhole;
  return (
    <Card title="Preview" aside={isCut && <span class="muted">The first 64 KB</span>}>
      <Loaded live={live}>
        {({ text }) =>
          text === undefined ? (
            <Empty title="This is not text">Download it, or try hdfs dfs -text.</Empty>
          ) : (
            <pre>{text}</pre>
          )
        }
      </Loaded>
    </Card>
  );
}
