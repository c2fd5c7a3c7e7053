import { expect, test } from "vitest";
import { repository, run, succeeded } from "../support/commands";

test("the README's demo runs to its end", async () => {
  const { stdout } = await succeeded(run(["node_modules/.bin/tsx", "scripts/demo.ts"], { cwd: repository }));
  expect(stdout).toMatch(/The ten most common words:\n(\w+\t\d+\n){10}.*all 100 MB are in order/s);
});
