/** What the page watches comes on one stream, since a browser opens only six connections to a host. */
import { useEffect, useMemo } from "preact/hooks";
import type { Topics, Update } from "../views";
import { Store, useStore } from "./store";

/** The last value stays while there is a problem, unless its subject is gone. */
export type Live<T> = Omit<Update, "index" | "value"> & { value?: T };

export const isConnected = new Store(true);

const watched = new Map<Store<Live<unknown>>, string>();
let source: EventSource | undefined;
let reopening: ReturnType<typeof setTimeout> | undefined;

function reopenAfter(delayMs: number): void {
  clearTimeout(reopening);
  reopening = setTimeout(open, delayMs);
}

function open(): void {
  source?.close();
  if (document.hidden) return;
  const stores = [...watched.keys()];
  source = new EventSource(
    `console/watch?${new URLSearchParams([...watched.values()].map((topic) => ["topic", topic]))}`,
  );
  source.onopen = () => isConnected.set(true);
  source.onerror = () => {
    isConnected.set(false);
    // The page in its place then asks the visitor to sign in again.
    void Promise.allSettled([fetch("./").then(({ status }) => status === 401 && location.reload())]);
    reopenAfter(1000);
  };
  source.onmessage = ({ data }) => {
    const { index, ...news }: Update = JSON.parse(data);
    const store = stores[index];
    store?.set({ value: news.isMissing ? undefined : store.value.value, ...news });
  };
}

document.addEventListener("visibilitychange", open);

export function useLive<Name extends keyof Topics>(
  name: Name,
  query: Parameters<Topics[Name]>[0],
): Live<ReturnType<Topics[Name]>> {
  const topic = `${name}?${new URLSearchParams(query as Record<string, string>)}`;
  const store = useMemo(() => new Store<Live<unknown>>({}), [topic]);
  useEffect(() => {
    watched.set(store, topic);
    reopenAfter(0);
    return () => {
      watched.delete(store);
      reopenAfter(0);
    };
  }, [store]);
  return useStore(store) as Live<ReturnType<Topics[Name]>>;
}
