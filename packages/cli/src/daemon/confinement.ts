/** The accounts that a secure cluster's containers run under, on this machine. */
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmod, chown, stat, unlink } from "node:fs/promises";
import { promisify } from "node:util";
import type { Confinement } from "@howdah/nodemanager";
import { type Disk, HowdahError, systemCode } from "@howdah/platform";
import { killByGroupId, nodeDisk } from "@howdah/platform/node";
import { runnerScript, unpackerScript } from "../installation";

const run = promisify(execFile);

// No system gives out ids from this range.
const [firstSpareId, spareIds] = [1_900_000_000, 200_000_000];
const firstUserId = process.platform === "darwin" ? 501 : 1000;
const stranger = { uid: firstSpareId, gid: firstSpareId, cwd: "/" };

/** @param superUser Their account can read the daemons' keys, so their containers do not get it. */
export function confinementFor(superUser: string, keyOwner: number): Confinement {
  return {
    async accountFor({ user, applicationId }) {
      const gid =
        firstSpareId + 1 + (createHash("sha256").update(`${user} ${applicationId}`).digest().readUInt32BE() % spareIds);
      // To `id`, a name of digits is somebody's uid.
      const isEligible = user !== superUser && !/^\d+$/.test(user);
      const own = isEligible ? Number((await run("id", ["-u", "--", user]).catch(() => ({ stdout: "" }))).stdout) : 0;
      return { uid: own >= firstUserId && own !== keyOwner ? own : gid, gid };
    },
    async setAccess(path, { uid = 0, gid, mode }) {
      await chown(path, uid, gid);
      await chmod(path, mode);
    },
    async unpackAs(account, archive, directory) {
      const unpacking = run(process.execPath, [unpackerScript, archive, directory], { ...account, cwd: "/", env: {} });
      await unpacking.catch((cause: { stderr?: string; message: string }) => {
        throw new HowdahError("invalidArgument", cause.stderr?.trim() || cause.message, { cause });
      });
    },
    async evict(directory) {
      const { gid = 0 } = (await stat(directory).catch(() => undefined)) ?? {};
      if (gid > firstSpareId) killByGroupId(gid);
    },
  };
}

/** Node removes a tree by its paths, so a container could swap a directory for a link under root's hands. `rm` does not. */
export const waryDisk: Disk = {
  ...nodeDisk,
  remove: (path) =>
    unlink(path).catch(async (error: unknown) => {
      if (systemCode(error) !== "ENOENT") await run("rm", ["-rf", "--", path]);
    }),
};

/** @param directories They must exist. */
export async function whyCannotConfine(directories: string[]): Promise<string | undefined> {
  if (process.getuid?.() !== 0) return "it does not run as root";
  const needs = [["-x", process.execPath], ["-r", runnerScript], ...directories.map((path) => ["-x", path])];
  for (const [right = "", path = ""] of needs) {
    const [trying] = await Promise.allSettled([run("test", [right, path], stranger)]);
    if (trying.status === "fulfilled") continue;
    return systemCode(trying.reason) ? "it may not switch to other accounts" : `other accounts cannot reach ${path}`;
  }
  return undefined;
}
