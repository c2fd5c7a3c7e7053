import { expect, onTestFinished, test, vi } from "vitest";
import { Progress } from "./progress";

function shown(isTTY) {
  let written = "";
  const progress = new Progress({ isTTY, write: (text) => (written += text) });
  for (const mapFraction of [0.5, 0.5, 1])
    progress.show({ mapFraction, reduceFraction: 0, waitingFor: "", events: [] }, false);
  progress.end();
  written += "done\n";
  return written;
}

test("a terminal gets one bar that is redrawn", () => {
  expect(shown(true)).toBe("\r\x1b[Kmap ██████████░░░░░░░░░░  50% \r\x1b[Kmap ████████████████████ 100% \ndone\n");
});

test("a job that stands still says once what it waits for", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const progress = new Progress({ write: (text) => lines.push(text) });
  for (let second = 0; second < 10; second++) {
    progress.show({ mapFraction: 1, reduceFraction: 0, waitingFor: "a container", events: [] }, true);
    vi.advanceTimersByTime(1000);
  }
  expect(lines).toEqual([" map 100% reduce 0%\n", "Waiting for a container.\n"]);
});

test("anything else gets a plain line for each change", () => {
  expect(shown(false)).toBe(" map 50%\n map 100%\ndone\n");
});
