/** A NodeManager's containers. Each runs what the real runner does, as a child process of a simulated machine. */
import type { RunnerOrder } from "@howdah/nodemanager";
import { deferred, explain, type Processes, type ProcessGroup } from "@howdah/platform";
import type { Host } from "@howdah/rpc";
import type { Life } from "./life";
import type { Machine } from "./machine";

const killedCode = 137;
const maxStartMs = 200;

export interface SimulatedContainer {
  id: string;
  isMaster: boolean;
  machine: Machine;
  life: Life;
  residentMb: number;
}

type Run = (host: Host, order: RunnerOrder, container: SimulatedContainer) => Promise<void>;

/** @param running Holds the containers for as long as they live. */
export function simulatedProcesses(machine: Machine, running: Set<SimulatedContainer>, run: Run): Processes {
  const containers = new WeakMap<ProcessGroup, SimulatedContainer>();
  return {
    environment: {},
    residentBytes: async (groups) => groups.map((group) => (containers.get(group)?.residentMb ?? 0) * 2 ** 20),
    startGroup(_command, { directory }) {
      const exited = deferred<number>();
      let exitCode = killedCode;
      const { host, life } = machine.spawn(() => exited.resolve(exitCode));
      machine.disk.put(`${directory}/stderr`, Buffer.alloc(0));
      const start = async (order: RunnerOrder, container: SimulatedContainer): Promise<void> => {
        try {
          await run(host, order, container);
          exitCode = 0;
        } catch (error) {
          host.log.warn(`${container.id} has crashed: ${explain(error)}`);
          if (life.isAlive) machine.disk.put(`${order.environment.LOG_DIRS}/stderr`, Buffer.from(explain(error)));
          exitCode = 1;
        }
        life.kill();
      };
      const group: ProcessGroup = {
        id: undefined,
        exited: exited.promise,
        signal: () => life.kill(),
        writeInput(line) {
          const order: RunnerOrder = JSON.parse(line);
          const id = order.environment.CONTAINER_ID ?? "";
          const container = { id, isMaster: order.arguments[0] === "master", machine, life, residentMb: 100 };
          containers.set(group, container);
          if (life.isAlive) running.add(container);
          life.onDeath(() => running.delete(container));
          life.after(life.latencyMs(maxStartMs), () => void start(order, container));
        },
      };
      return group;
    },
  };
}
