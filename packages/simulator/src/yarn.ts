import { Configuration, settings } from "@howdah/config";
import { HdfsClient } from "@howdah/hdfs-client";
import { programOf, type RunningJob, submitJob } from "@howdah/mapreduce/client";
import { startHistoryServer } from "@howdah/mapreduce/history";
import { defineJob, types } from "@howdah/mapreduce/job";
import { runMaster } from "@howdah/mapreduce/master";
import { shuffleServiceName, startShuffleService } from "@howdah/mapreduce/shuffle";
import { openJob, runTasks } from "@howdah/mapreduce/task";
import { type RunnerOrder, startNodeManager } from "@howdah/nodemanager";
import { parseAddress } from "@howdah/platform";
import { startResourceManager } from "@howdah/resourcemanager";
import type { Host, RpcClient } from "@howdah/rpc";
import type { Assignment } from "@howdah/rpc/generated/mapreduce";
import type { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import type { Resources } from "@howdah/rpc/generated/yarn";
import { connectToResourceManager } from "@howdah/yarn-client";
import { DaemonMachine, forbidTwoActive, numbered, type Values } from "./daemons";
import { Machine } from "./machine";
import { type SimulatedContainer, SimulatedProcesses } from "./processes";
import type { Simulation } from "./simulation";
import { type Meddle, wordCounter } from "./word-count";

const containerMb = 512;

const program = programOf(defineJob({ key: types.text, value: types.integer, map() {} }), () => undefined);

export interface JobClient {
  machine: Machine;
  hdfs: HdfsClient;
  yarn: RpcClient<ResourceManager>;
  /** A job that counts the lines of its input, each of which is a word. */
  submit(input: string, output: string, values?: Values): Promise<RunningJob>;
}

/** The real ResourceManager, NodeManagers, history server and ApplicationMasters, beside a simulated HDFS. */
export class SimulatedYarn {
  readonly config: Configuration;
  /** The first, or the only one. */
  readonly resourceManager: DaemonMachine;
  /** Where HDFS has JournalNodes, there are two. */
  readonly resourceManagers: DaemonMachine[];
  readonly historyServer: DaemonMachine;
  /** node-1, node-2 and so on. */
  readonly nodeManagers: DaemonMachine[];
  readonly containers = new Set<SimulatedContainer>();
  meddle: (moment: Parameters<Meddle>[0], assignment: Assignment, container: SimulatedContainer) => unknown = () => {};

  /** @param slots How many containers each node has room for, or else its size. */
  constructor(
    private readonly simulation: Simulation,
    hdfsConfig: Configuration,
    slots: (number | Resources)[],
  ) {
    const ids = hdfsConfig.isSet(settings.sharedEdits.name) ? numbered("resourcemanager", 2) : [];
    const addresses = {
      [settings.resourceManagerHost.name]: "resourcemanager",
      [settings.hasStandbyResourceManager.name]: ids.length > 0,
      [settings.resourceManagerIds.name]: ids.join(),
      ...Object.fromEntries(ids.map((id) => [`${settings.resourceManagerHost.name}.${id}`, id])),
      [settings.historyAddress.name]: "history:10020",
      [settings.nodeManagerAddress.name]: "0.0.0.0:0",
    };
    this.config = hdfsConfig.withValues(addresses, "the simulation");
    this.resourceManagers = (ids.length > 0 ? ids : [""]).map((id) => {
      const own = this.config.withValues({ [settings.resourceManagerId.name]: id }, "the simulation");
      return new DaemonMachine(id || "resourcemanager", simulation, (host) => startResourceManager(host, own));
    });
    this.resourceManager = this.resourceManagers[0] as DaemonMachine;
    forbidTwoActive(simulation, this.resourceManagers);
    this.historyServer = new DaemonMachine("history", simulation, (host) => startHistoryServer(host, this.config));
    this.nodeManagers = slots.map((count, index) => this.nodeManager(`node-${index + 1}`, count));
  }

  get daemons(): DaemonMachine[] {
    return [...this.resourceManagers, this.historyServer, ...this.nodeManagers];
  }

  async start(): Promise<this> {
    await this.simulation.run(Promise.all(this.daemons.map((daemon) => daemon.start())));
    return this;
  }

  client(user = "ann"): JobClient {
    const machine = new Machine(`${user}-laptop`, this.simulation);
    const host = machine.boot();
    const hdfs = new HdfsClient(host, this.config, { user, expectsPeer: true });
    const yarn = connectToResourceManager(host, this.config, { user });
    const submit: JobClient["submit"] = (input, output, values = {}) =>
      submitJob(
        { clock: host.clock, hdfs, yarn, local: hdfs },
        {
          name: "words",
          program,
          code: { kind: "bundle", exportName: "default" },
          warn: host.log.warn,
          config: this.config.withValues(values, "the job"),
          inputs: [[input]],
          output,
          files: [],
          archives: [],
        },
      );
    return { machine, hdfs, yarn, submit };
  }

  private nodeManager(name: string, slots: number | Resources): DaemonMachine {
    const { memoryMb, vcores } = typeof slots === "number" ? { memoryMb: slots * containerMb, vcores: slots } : slots;
    const own = { [settings.workerName.name]: name, [settings.nodeMemoryMb.name]: memoryMb };
    const config = this.config.withValues(own, name);
    const machine: DaemonMachine = new DaemonMachine(name, this.simulation, (host) => {
      return startNodeManager({ ...host, processes }, config, {
        machine: { memoryMb: 0, vcores },
        runner: { command: () => [], spareMemoryMb: containerMb, properties: config.expandedProperties },
        unpack: () => Promise.reject(new Error("Simulated jobs ship no archives")),
        services: {
          [shuffleServiceName]: {
            port: 0,
            start: (address, applications) => startShuffleService(host, config, address, applications),
          },
        },
      });
    });
    const processes = new SimulatedProcesses(machine, this.containers, (...started) => this.runContainer(...started));
    return machine;
  }

  private async runContainer(host: Host, order: RunnerOrder, container: SimulatedContainer): Promise<void> {
    const job = await openJob({ ...order, host, nodeConfig: new Configuration(order.properties) });
    const execute = wordCounter(job, (moment, assignment) => this.meddle(moment, assignment, container));
    const master = parseAddress(order.arguments[1] ?? "");
    await (master ? runTasks(job, master, execute) : runMaster(job, execute));
  }
}
