import { type Configuration, settings } from "@howdah/config";

export function checkpointCheckMs(config: Configuration): number {
  return Math.min(config.get(settings.checkpointCheckMs), config.get(settings.checkpointPeriodMs));
}

/** @param age Of the last checkpoint. */
export function isCheckpointDue(config: Configuration, age: { ms: number; transactions: number }): boolean {
  const isTime = age.ms >= config.get(settings.checkpointPeriodMs);
  return age.transactions >= (isTime ? 1 : config.get(settings.checkpointTransactions));
}
