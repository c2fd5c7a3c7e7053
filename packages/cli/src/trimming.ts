/** Loading code leaves several MiB of garbage. V8 by itself takes up to half a minute to give that back. */
export function trimAfterStart(delayMs: number): () => void {
  const timer = setTimeout(trim, delayMs).unref();
  return () => clearTimeout(timer);
}

/** Where garbage comes slowly, V8 lets it pile up for half an hour or more, which looks like a leak. */
export function trimRegularly(): void {
  setInterval(trim, 60_000).unref();
}

async function trim(): Promise<void> {
  // Unlike gc(), this also shrinks the heap.
  const session = new (await import("node:inspector")).Session();
  session.connect();
  session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()));
}
