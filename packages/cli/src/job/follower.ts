/** Shows a command's jobs on its standard error. */
import { inheritSettings } from "@howdah/api/environment";
import { type Follower, JobSession, useSession } from "@howdah/api/jobs";
import { applicationIdOf, type JobReport, type RunningJob } from "@howdah/mapreduce/client";
import { commandSettings } from "../command-settings";
import type { JobOptions } from "../generic-options";
import { warn } from "../output";
import { formatCounters, Progress, type Terminal } from "./progress";

/** Tools such as mrjob read Hadoop's commands for lines in this layout, even from a terminal. */
export const hadoopLog: Terminal = {
  write(text) {
    const now = new Date();
    // The first use of a locale would take a twentieth of a small job's time.
    const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
    const time = local.toISOString().slice(0, -1).replace("T", " ").replace(".", ",");
    process.stderr.write(`${time} INFO mapreduce.Job: ${text}`);
  },
};

export async function openSession(options: JobOptions, follower: Follower): Promise<JobSession> {
  for (const warning of options.warnings) warn(warning);
  const session = new JobSession({
    ...options,
    ...(await commandSettings(options.assignments, options.confFiles)),
    follower,
  });
  useSession(session);
  inheritSettings(session.options.typed);
  return session;
}

export function followerOn(terminal: Terminal): Follower {
  const isHadoops = terminal === hadoopLog;
  let progress = new Progress(terminal);
  return {
    warn,
    onWait: (reason) => progress.say(`Waiting: ${reason}`),
    async follow(starting) {
      const startedMs = performance.now();
      progress = new Progress(terminal);
      const job = await starting;
      for (const line of opening(job, isHadoops)) progress.say(line);
      const last = await job
        .watch((report) => progress.show(report, isHadoops || job.reduces > 0))
        .finally(() => progress.end());
      if (last.outcome !== "SUCCESS") return { ...last, diagnostics: last.diagnostics + logsHint(job, last) };
      const time = isHadoops ? "" : ` in ${((performance.now() - startedMs) / 1000).toFixed(1)} s`;
      terminal.write(`${formatCounters(last.counters)}\n`);
      terminal.write(`Job ${job.id} completed successfully${time}\n`);
      return last;
    },
  };
}

function opening({ id, name, maps, reduces, isLocal }: RunningJob, isHadoops: boolean): string[] {
  const shape = `${name}; maps: ${maps}, reduces: ${reduces}${isLocal ? "; in this process" : ""}`;
  if (!isHadoops) return [`Running job: ${id} (${shape})`];
  return [
    ...(isLocal ? [] : [`Submitted application ${applicationIdOf(id)}`]),
    `Running job: ${id}`,
    `Job ${id} is ${shape}`,
  ];
}

function logsHint({ id, isLocal }: RunningJob, { outcome }: JobReport): string {
  return isLocal || outcome === "KILL" ? "" : `\nFor all of its logs: yarn logs -applicationId ${applicationIdOf(id)}`;
}
