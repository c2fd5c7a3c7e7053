import type { VNode } from "preact";
import { Store, useStore } from "./store";

interface Notice {
  text: string;
  isFailure: boolean;
}

const notices = new Store<Notice[]>([]);
const shownMs = 5000;
const maxShown = 4;

function dismiss(notice: Notice): void {
  notices.set(notices.value.filter((other) => other !== notice));
}

/** A failure stays until it is dismissed. */
export function notify(text: string, { isFailure = false } = {}): void {
  const notice = { text, isFailure };
  notices.set([...notices.value, notice].slice(-maxShown));
  if (!isFailure) setTimeout(dismiss, shownMs, notice);
}

export function notifyOfFailure({ message }: Error): void {
  notify(message, { isFailure: true });
}

export function Notices(): VNode {
  return (
    <div class="notices" role="status">
      {useStore(notices).map((notice) => (
        <div key={notice} class={`notice ${notice.isFailure ? "bad" : "good"}`}>
          <span>{notice.text}</span>
          <button type="button" class="plain" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
