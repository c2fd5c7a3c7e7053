/** Each master and JournalNode is asked by itself, whether it is active or not. */
import { nameNodes, resourceManagers, rpcOptions, runsLocally, settings } from "@howdah/config";
import type { Address } from "@howdah/platform";
import { connect, type Method, type RpcClient } from "@howdah/rpc";
import { JournalNode } from "@howdah/rpc/generated/journalnode";
import { JobHistory } from "@howdah/rpc/generated/mapreduce";
import { Master } from "@howdah/rpc/generated/master";
import { NameNodeAdmin } from "@howdah/rpc/generated/namenode-admin";
import { ResourceManager } from "@howdah/rpc/generated/resourcemanager";
import type { DaemonView, LocalProcess } from "../views";
import type { Surroundings } from "./context";
import { Poll } from "./poll";
import { count, processBadge } from "./words";

export interface MasterView extends DaemonView {
  role: string;
  isUp: boolean;
  isActive: boolean;
}

interface Answer {
  /** Of one that has a standby. */
  isActive?: boolean;
  problem?: string;
  lastTxId?: number;
  /** How far the active NameNode was known to be when this one was asked. A later figure would show a lag that never was. */
  dueTxId?: number;
}

interface Probe {
  role: string;
  title: string;
  /** Tells its process from the others of its role. */
  key: string | number;
  poll: Poll<Answer>;
}

const timeoutMs = 5000;

export class Masters {
  private readonly probes: Probe[] = [];
  private readonly clients: { close(): void }[] = [];

  constructor(
    private readonly surroundings: Surroundings,
    private readonly onAnswer: () => void,
  ) {
    const { config } = surroundings;
    const namespace = nameNodes(config);
    for (const { id, address } of namespace) {
      const [admin, master] = [this.dial(NameNodeAdmin, address), id ? this.dial(Master, address) : undefined];
      this.add("namenode", `NameNode ${id}`, id, async () => {
        const state = await master?.getState({});
        // One that waits for its journal has a state, and no storage yet.
        return { ...state, lastTxId: state?.problem ? undefined : (await admin.getStorage({})).lastTxId };
      });
    }
    const journal = namespace[0]?.config.get(settings.sharedEdits);
    for (const [index, address] of (journal?.nodes ?? []).entries()) {
      const node = this.dial(JournalNode, address);
      this.add("journalnode", `JournalNode ${index + 1}`, index, async () => {
        const { mayVote, history } = await node.describe({ name: journal?.name ?? "", owner: "" });
        return {
          problem: mayVote ? undefined : "its copy of the journal is not whole yet",
          lastTxId: history.at(-1)?.txId,
        };
      });
    }
    if (runsLocally(config)) return;
    for (const { id, address } of resourceManagers(config)) {
      const [lone, master] = [this.dial(ResourceManager, address), this.dial(Master, address)];
      this.add("resourcemanager", `ResourceManager ${id}`, id, () =>
        id ? master.getState({}) : lone.describeQueues({}).then(() => ({})),
      );
    }
    const history = this.dial(JobHistory, config.get(settings.historyAddress));
    this.add("historyserver", "History server", "", () => history.describeServer({}).then(() => ({})));
  }

  get haveAnswered(): boolean {
    return this.probes.every(({ poll }) => poll.hasOutcome);
  }

  describe(processes: LocalProcess[]): MasterView[] {
    const views = this.probes.map(({ role, title, key, poll }): MasterView => {
      const process = processes
        .filter((each) => each.role === role)
        .find((each, index) => key === each.key || key === index);
      const [answer, stopped] = [poll.current, processBadge(process)];
      const known = { role, title, process, isUp: false, isActive: false };
      if (stopped) return { ...known, state: stopped, detail: "" };
      if (!answer) return { ...known, state: { label: "Unreachable", tone: "bad" }, detail: poll.problem ?? "" };
      const isActive = answer.isActive ?? true;
      const label = answer.isActive === undefined ? "Running" : isActive ? "Active" : "Standby";
      const state = { label, tone: answer.problem ? "warn" : isActive ? "good" : "quiet" } as const;
      const lag = answer.isActive ? undefined : lagOf(answer);
      const position = answer.lastTxId === undefined ? "" : `At transaction ${answer.lastTxId.toLocaleString("en")}`;
      return {
        ...known,
        isUp: true,
        isActive,
        state,
        detail: answer.problem ? `Not ready: ${answer.problem}` : (lag ?? position),
      };
    });
    const secondaries = processes
      .filter(({ role }) => role === "secondarynamenode")
      .map((process): MasterView => {
        const [state, isUp] = [processBadge(process), process.state === "running"];
        return {
          role: process.role,
          title: "SecondaryNameNode",
          process,
          isUp,
          isActive: isUp,
          detail: "",
          state: state ?? { label: "Running", tone: "good" },
        };
      });
    return views.toSpliced(1, 0, ...secondaries);
  }

  stop(): void {
    for (const { poll } of this.probes) poll.stop();
    for (const client of this.clients) client.close();
  }

  private add(role: string, title: string, key: Probe["key"], ask: () => Promise<Answer>): void {
    const askWithDue = async (): Promise<Answer> => {
      const leader = this.probes.find((probe) => probe.role === "namenode" && probe.poll.current?.isActive);
      return { dueTxId: leader?.poll.current?.lastTxId, ...(await ask()) };
    };
    this.probes.push({
      role,
      title: title.trim(),
      key,
      poll: new Poll(this.surroundings.host.clock, askWithDue, this.onAnswer),
    });
  }

  private dial<Methods extends Record<string, Method<unknown, unknown>>>(
    service: Methods,
    address: Address,
  ): RpcClient<Methods> {
    const { host, config } = this.surroundings;
    const options = { ...rpcOptions(config, host.userName), timeoutMs, patienceMs: 0 };
    const client = connect(host, service, { role: "daemon", address }, options);
    this.clients.push(client);
    return client;
  }
}

function lagOf({ lastTxId, dueTxId }: Answer): string | undefined {
  if (lastTxId === undefined || dueTxId === undefined) return undefined;
  const behind = dueTxId - lastTxId;
  return behind > 0 ? `${count(behind, "transaction")} behind` : "Up to date";
}
