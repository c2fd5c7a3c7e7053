/** As in Hadoop, an id names the ResourceManager's epoch from its first restart on, so that none is given out twice. */

interface ContainerId {
  applicationId: string;
  epoch: number;
  attempt: number;
  number: number;
}

const padded = (number: number, digits: number): string => String(number).padStart(digits, "0");

export function formatContainerId({ applicationId, epoch, attempt, number }: ContainerId): string {
  const head = epoch > 0 ? `container_e${padded(epoch, 2)}` : "container";
  return `${applicationId.replace("application", head)}_${padded(attempt, 2)}_${padded(number, 6)}`;
}

export function parseContainerId(id: string): ContainerId {
  const [, epoch = 0, application, attempt, number] = /^container(?:_e(\d+))?_(\d+_\d+)_(\d+)_(\d+)$/.exec(id) ?? [];
  return {
    applicationId: `application_${application}`,
    epoch: Number(epoch),
    attempt: Number(attempt),
    number: Number(number),
  };
}
