import { setting } from "../setting";
import { boolean, duration, integer, noLimitOr } from "../value-types";

export const taskFailureSettings = {
  mapMaxAttempts: setting("mapreduce.map.maxattempts", integer(1, 900), {
    default: "4",
    about: "How often a map task may fail. Being preempted, or losing its node, does not count.",
    aliases: ["mapred.map.max.attempts"],
  }),
  reduceMaxAttempts: setting("mapreduce.reduce.maxattempts", integer(1, 900), {
    default: "4",
    about: "The same for a reduce task.",
    aliases: ["mapred.reduce.max.attempts"],
  }),
  mapToleratedPercent: setting("mapreduce.map.failures.maxpercent", integer(0, 100), {
    default: "0",
    about: "The share of map tasks that may fail for good, and be left out, in a job that succeeds.",
    aliases: ["mapred.max.map.failures.percent"],
  }),
  reduceToleratedPercent: setting("mapreduce.reduce.failures.maxpercent", integer(0, 100), {
    default: "0",
    about: "The same for reduce tasks.",
    aliases: ["mapred.max.reduce.failures.percent"],
  }),
  maxFailuresPerNode: setting("mapreduce.job.maxtaskfailures.per.tracker", integer(1), {
    default: "3",
    about: "After so many failures on one node, the job avoids it.",
    aliases: ["mapred.max.tracker.failures"],
  }),
  taskTimeoutMs: setting("mapreduce.task.timeout", noLimitOr(duration("ms", { minMs: 1000 }), "0"), {
    default: "10m",
    about: "A task that reads, writes and reports nothing for this long has failed. With 0, never.",
    aliases: ["mapred.task.timeout"],
  }),
  mapSpeculates: setting("mapreduce.map.speculative", boolean, {
    default: "true",
    about: "Start a second attempt beside a map that is much slower than the others.",
    aliases: ["mapred.map.tasks.speculative.execution"],
  }),
  reduceSpeculates: setting("mapreduce.reduce.speculative", boolean, {
    default: "true",
    about: "The same for a reduce.",
    aliases: ["mapred.reduce.tasks.speculative.execution"],
  }),
  preemptionDelayMs: setting("mapreduce.job.reducer.unconditional-preempt.delay.sec", duration("s", { minMs: 0 }), {
    default: "2s",
    about: "When maps wait and none runs for this long, a reducer gives up its container.",
  }),
  jobMasterAttempts: setting("mapreduce.am.max-attempts", integer(1), {
    default: "2",
    about: "How often the job's ApplicationMaster may fail, within the ResourceManager's own limit.",
  }),
  recoversTasks: setting("yarn.app.mapreduce.am.job.recovery.enable", boolean, {
    default: "true",
    about: "A new ApplicationMaster keeps the tasks that had finished.",
  }),
};
