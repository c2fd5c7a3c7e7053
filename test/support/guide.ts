import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Outcome, repository, succeeded } from "./commands";

/** Runs the commands of a page in order, and holds them to the output that it shows. Each block ends where it began. */
export function followGuide(page: string, shell: (script: string) => Promise<Outcome>): void {
  const guide = readFileSync(join(repository, page), "utf8");
  const blocks = [...guide.matchAll(/```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?/gs)];
  test.each(blocks.map(([, script, shown]) => [script.split("\n")[0], script, shown]))(
    "%s",
    async (_, script, shown) => {
      const { stdout } = await succeeded(shell(`start=$PWD\n${script}test "$PWD" = "$start"`));
      // Three dots stand for what differs from run to run.
      const pattern = (shown ?? "...").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\\\.\\\.\\\.\n?/g, ".*");
      expect(stdout).toMatch(RegExp(`^${pattern}$`, "s"));
    },
  );
}
