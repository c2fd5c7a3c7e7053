import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { roles } from "@howdah/platform";
import { expect, onTestFinished, test } from "vitest";
import { RemoteHost } from "../../packages/cli/src/deploy/remote-host";
import { Service } from "../../packages/cli/src/deploy/services";
import { unitName } from "../../packages/cli/src/deploy/units";
import { run, scratchDirectory } from "../support/commands";

test("systemd finds no fault with any role's unit, even under an awkward home", async () => {
  const scratch = scratchDirectory();
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const member = { name: "one", destination: "one", roles };
  const host = new RemoteHost({ name: "main" }, member, { root: '/home/100% "odd" $name/howdah', user: "hadoop" });
  host.state.members = [member];
  host.state.revisions = [{ release: "1", settings: "2", nodePath: process.execPath, dataDirectories: ["/mnt/a"] }];
  const paths = roles.map((role) => {
    const path = join(scratch, unitName("main", role));
    writeFileSync(path, new Service(host, role).unitFile);
    return path;
  });
  expect(await run(["systemd-analyze", "verify", ...paths])).toEqual({ code: 0, stdout: "", stderr: "" });
});
