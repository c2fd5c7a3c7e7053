import { formatMode } from "@howdah/platform/file-mode";
import type { VNode } from "preact";
import type { DirectoryView } from "../../views";
import { bytes, count, moment, number } from "../format";
import { useLive } from "../live";
import { Card, Empty, Loaded, Meter } from "../parts";
import { go, linkTo } from "../route";
import { askForQuota, askForSnapshot, askToDeleteSnapshot, RenameAndDelete } from "./changes";
import { below, isInSnapshot, nameOf } from "./paths";
import { DropZone } from "./uploads";

interface Props {
  path: string;
  after: string;
  view: DirectoryView;
}

export function Directory(props: Props): VNode {
  const { path, view } = props;
  if (isInSnapshot(path)) return <Listing {...props} />;
  return (
    <div class="columns wide">
      <DropZone directory={path}>
        <Listing {...props} />
      </DropZone>
      <div class="stack">
        <Usage path={path} />
        <Snapshots path={path} snapshots={view.snapshots} />
      </div>
    </div>
  );
}

function Listing({ path, after, view: { entries, remaining, hasTrash } }: Props): VNode {
  if (entries.length === 0 && !after)
    return (
      <Card>
        <Empty title="This folder is empty">
          {!isInSnapshot(path) && "Drop files or folders here to upload them."}
        </Empty>
      </Card>
    );
  return (
    <Card>
      <table class="listing">
        <thead>
          <tr>
            <th>Name</th>
            <th class="amount">Size</th>
            <th class="minor">Owner</th>
            <th class="minor">Mode</th>
            <th class="minor">Changed</th>
            <th aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {entries.map(({ name, isDirectory, childCount, length, owner, group, mode, modifiedMs, hasAcl }) => (
            <tr key={name}>
              <td class="name">
                <a class={isDirectory ? "folder" : "file"} href={linkTo("files", { path: below(path, name) })}>
                  {name}
                </a>
              </td>
              <td class={`amount ${isDirectory ? "muted" : ""}`}>
                {isDirectory ? count(childCount, "item") : bytes(length)}
              </td>
              <td class="minor" title={`Group ${group}`}>
                {owner}
              </td>
              <td class="minor muted code">{formatMode(mode, isDirectory) + (hasAcl ? "+" : "")}</td>
              <td class="minor muted">{moment(modifiedMs)}</td>
              <td class="actions">
                {!isInSnapshot(path) && <RenameAndDelete path={below(path, name)} hasTrash={hasTrash} size="small" />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {(after || remaining > 0) && (
        <Pager path={path} after={after} last={entries.at(-1)?.name} remaining={remaining} />
      )}
    </Card>
  );
}

function Pager({
  path,
  after,
  last,
  remaining,
}: {
  path: string;
  after: string;
  last?: string;
  remaining: number;
}): VNode {
  const skip = (event: SubmitEvent): void => {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name"));
    // A page starts after a name, and no name comes between this one and that which was typed.
    const before = name.replace(/[\x20-\x7e]$/, (letter) => String.fromCharCode(letter.charCodeAt(0) - 1, 0x7f));
    go(linkTo("files", { path, after: before }));
  };
  return (
    <form class="pager" onSubmit={skip}>
      <input name="name" type="search" placeholder="Skip to a name" aria-label="Skip to a name" />
      <span class="muted">{remaining > 0 ? `${number(remaining)} more` : "No more"}</span>
      {after && (
        <a class="button" href={linkTo("files", { path })}>
          First
        </a>
      )}
      {remaining > 0 && (
        <a class="button" href={linkTo("files", { path, after: last })}>
          Next
        </a>
      )}
    </form>
  );
}

function Usage({ path }: { path: string }): VNode {
  const live = useLive("usage", { path });
  const { value } = live;
  const edit = value && (
    <button type="button" class="small" onClick={() => askForQuota(path, value)}>
      Set quotas
    </button>
  );
  const line = (name: string, used: number, quota: number | undefined, format: (amount: number) => string): VNode => (
    <div class="quota">
      <span class="muted">{name}</span>
      <span>
        {format(used)}
        {quota !== undefined && ` of ${format(quota)}`}
      </span>
      {quota !== undefined && <Meter fraction={used / quota} tone={used > 0.9 * quota ? "warn" : "busy"} />}
    </div>
  );
  return (
    <Card title="Usage" aside={edit}>
      <Loaded live={live}>
        {({ snapshots: held, ...own }) => (
          <>
            {line("Content", own.length, undefined, bytes)}
            {line("With replicas", own.spaceConsumed + held.spaceConsumed, own.spaceQuota, bytes)}
            {line(
              "Files and folders",
              own.fileCount + own.directoryCount + held.fileCount + held.directoryCount,
              own.nameQuota,
              number,
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Snapshots({ path, snapshots }: { path: string } & Pick<DirectoryView, "snapshots">): VNode {
  const take = (
    <button type="button" class="small" onClick={() => askForSnapshot(path, snapshots !== undefined)}>
      Take one
    </button>
  );
  return (
    <Card title="Snapshots" aside={take}>
      {!snapshots?.length && <p class="muted">{nameOf(path) ? "This folder" : "The root"} has none.</p>}
      <ul class="rows">
        {snapshots?.map(({ name }) => (
          <li key={name} class="spread">
            <a href={linkTo("files", { path: below(path, `.snapshot/${name}`) })}>{name}</a>
            <button
              type="button"
              class="small danger"
              aria-label={`Delete the snapshot ${name}`}
              onClick={() => askToDeleteSnapshot(path, name)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
