import type { HaSettings } from "@howdah/config";
import { formatAddress, HowdahError, isError, messageOf, withDeadline } from "@howdah/platform";
import { connect, type Host, type RpcClient } from "@howdah/rpc";
import { type JournalId, JournalNode } from "@howdah/rpc/generated/journalnode";

export type Member = RpcClient<JournalNode> & { name: string };

// Hadoop's. A node that is slow holds up nothing but its own calls.
const callTimeoutMs = 20_000;

/** A master's connections to the JournalNodes of one journal. */
export class Quorum {
  readonly members: Member[];
  readonly majority: number;
  readonly journal: JournalId;
  readonly leaseMs: number;
  /** How often a lease is renewed, or looked at. */
  readonly beatMs: number;

  constructor(
    readonly host: Host,
    { journal, leaseMs }: HaSettings,
    owner: string,
  ) {
    const options = { user: host.userName, timeoutMs: callTimeoutMs, patienceMs: 0 };
    this.members = journal.nodes.map((address) => ({
      ...connect(host, JournalNode, { role: "JournalNode", address }, options),
      name: formatAddress(address),
    }));
    this.majority = Math.floor(this.members.length / 2) + 1;
    this.journal = { name: journal.name, owner };
    this.leaseMs = leaseMs;
    this.beatMs = Math.min(1000, leaseMs / 4);
  }

  /** Resolves with the first answers that make a majority. */
  agree<T>(call: (member: Member) => Promise<T>): Promise<T[]> {
    const [answers, problems] = [[] as T[], [] as string[]];
    const agreeing = new Promise<T[]>((resolve, reject) => {
      for (const member of this.members) {
        call(member).then(
          (answer) => answers.push(answer) === this.majority && resolve([...answers]),
          (error: unknown) =>
            problems.push(problemOf(member, error)) > this.members.length - this.majority &&
            reject(new HowdahError("standby", problems.join("; "))),
        );
      }
    });
    return withDeadline(this.host.clock, 2 * this.leaseMs, "a majority of the JournalNodes", agreeing);
  }

  /** The highest value that a majority has reached. */
  reached(values: number[]): number {
    return values.sort((a, b) => b - a)[this.majority - 1] as number;
  }

  /** @param problems One for each node that is of no use. */
  shortage(problems: string[]): string {
    const count = this.members.length;
    return `it needs ${this.majority} of the ${count} JournalNodes, and has ${count - problems.length} (${problems.join("; ")})`;
  }

  close(): void {
    for (const member of this.members) member.close();
  }
}

/** Without an error, the node has only been silent. */
export function problemOf({ name }: Member, error?: unknown): string {
  return !error || isError(error, "unreachable", "timedOut")
    ? `${name} does not answer`
    : `${name}: ${messageOf(error)}`;
}
