/** Finds the DataNodes for one block of a writer: at first, for an append, and whenever one of them fails. */
import { callDataNode, checksumScheme, Pipeline, PipelineError, type Progress } from "@howdah/block-transfer";
import { backoffMs, isError, messageOf, sleep } from "@howdah/platform";
import type { WriteRequest } from "@howdah/rpc/generated/data-transfer";
import type { Block, DataNodeInfo, LocatedBlock } from "@howdah/rpc/generated/hdfs";
import type { Exclusion, Lease } from "@howdah/rpc/generated/namenode";
import type { Session } from "./session";

export interface OpenFile {
  path: string;
  blockSize: number;
  lease: Lease;
}

type Stage = Pick<WriteRequest, "stage" | "minLength" | "maxLength" | "newGenerationStamp">;

export class BlockPipelines {
  /** Why each node has failed in the present search, by uuid. */
  private readonly failed = new Map<string, string>();
  /** Nodes that have blamed the next. They go last, so that one whose own output is broken cannot evict them all. */
  private readonly accusers = new Set<string>();

  /** @param located The block and its nodes as the NameNode has recorded them. A new block has none yet. */
  constructor(
    private readonly session: Session,
    private readonly file: OpenFile,
    private readonly previous: Block | undefined,
    public located?: LocatedBlock,
  ) {}

  connect(progress: Progress): Promise<Pipeline> {
    this.failed.clear();
    return this.located ? this.resume(this.located, progress) : this.allocate();
  }

  /** Asks for a block, and for another without each node that turns out not to work. */
  private async allocate(): Promise<Pipeline> {
    const { nameNode, nodeName, suspects } = this.session;
    const { lease } = this.file;
    const waitOrThrow = this.patience();
    for (;;) {
      const excluded = this.exclusions();
      const located = await nameNode
        .addBlock({ lease, previous: this.previous, nodeName, excluded })
        .catch(async (error) => {
          if (!isError(error, "noDataNodes")) throw error;
          // With nowhere else to go, nodes that failed earlier get another chance. A file that is under way is worth a wait.
          if (excluded.length > this.failed.size) return suspects.clear();
          if (!this.previous) throw error;
          await waitOrThrow(error);
        });
      if (!located) continue;
      const stage = { stage: "CREATE", minLength: 0, maxLength: 0, newGenerationStamp: 0 } as const;
      const pipeline = await this.open(located, located.locations, stage);
      if (pipeline instanceof Pipeline) {
        this.located = located;
        return pipeline;
      }
      await nameNode.abandonBlock({ lease, blockId: located.block.id });
    }
  }

  /** The new stamp goes to the DataNodes first and to the NameNode last, so a crash in between costs no replica. */
  private async resume(located: LocatedBlock, { acknowledgedBytes, sentBytes, failure }: Progress): Promise<Pipeline> {
    const { nameNode, dial, suspects } = this.session;
    const { lease } = this.file;
    const waitOrThrow = this.patience();
    let [nodes, lastFailure] = [located.locations, failure];
    if (failure) this.blame(nodes, failure);
    for (;;) {
      nodes = nodes.filter(({ uuid }) => !this.failed.has(uuid));
      if (nodes.length === 0) {
        await waitOrThrow(lastFailure);
        nodes = located.locations;
      }
      const excluded = this.exclusions();
      const plan = await nameNode.planPipeline({ lease, block: located.block, nodes, excluded });
      // Rather than be left with one copy, it tries nodes that failed earlier: they may only have been restarted.
      const isDownToOne = plan.nodes.length + plan.spares.length === 1 && located.locations.length > 1;
      if (isDownToOne && excluded.length > this.failed.size) {
        suspects.clear();
        continue;
      }
      const acknowledged = { ...located, token: plan.token, block: { ...located.block, length: acknowledgedBytes } };
      nodes = [...plan.nodes, ...(await this.bringUpToDate(plan.spares, plan.nodes, acknowledged))];
      const pipeline = await this.open({ ...located, token: plan.token }, nodes, {
        stage: failure ? "STREAMING_RECOVERY" : "APPEND",
        minLength: acknowledgedBytes,
        maxLength: sentBytes,
        newGenerationStamp: plan.generationStamp,
      });
      if (pipeline instanceof PipelineError) {
        lastFailure = pipeline;
        continue;
      }
      const block = { ...located.block, generationStamp: plan.generationStamp };
      await nameNode
        .updatePipeline({ lease, block, pipeline: nodes.map(({ uuid }) => uuid) })
        .catch((error: unknown) => {
          pipeline.close();
          throw error;
        });
      this.located = { ...located, block, locations: nodes };
      if (failure) dial.host.log.warn(`blk_${block.id} goes on with ${namesOf(nodes)}. ${failure.message}`);
      return pipeline;
    }
  }

  /** Gives the spares that now have the block. The write goes on without the others, and the NameNode copies it later. */
  private async bringUpToDate(
    spares: DataNodeInfo[],
    sources: DataNodeInfo[],
    { poolId, block, token }: LocatedBlock,
  ): Promise<DataNodeInfo[]> {
    const { dial } = this.session;
    // The spare must be the first to find that its source is silent.
    const patient = { ...dial, timeoutMs: 2 * dial.timeoutMs };
    const join = async (spare: DataNodeInfo): Promise<DataNodeInfo[]> => {
      for (const source of sources) {
        try {
          await callDataNode(patient, spare, (peer) => peer.joinPipeline({ poolId, block, source, token }));
          dial.host.log.info(`${spare.nodeName} has joined the pipeline of blk_${block.id}`);
          return [spare];
        } catch (error) {
          if (source === sources.at(-1)) this.failed.set(spare.uuid, messageOf(error));
        }
      }
      return [];
    };
    return (await Promise.all(spares.map(join))).flat();
  }

  /** Puts the nodes in the pipeline's order. A failure is noted and returned. */
  private async open(
    { poolId, block, token }: LocatedBlock,
    nodes: DataNodeInfo[],
    stage: Stage,
  ): Promise<Pipeline | PipelineError> {
    const { blockSize, lease } = this.file;
    const header = { subject: { block: { poolId, ...block, length: blockSize, token } }, clientName: lease.holder };
    nodes.sort((a, b) => Number(this.accusers.has(a.uuid)) - Number(this.accusers.has(b.uuid)));
    const request = { header, pipelineSize: nodes.length, checksums: checksumScheme, ...stage };
    return Pipeline.open(this.session.dial, nodes, request).catch((error: unknown) => {
      if (!(error instanceof PipelineError)) throw error;
      this.blame(nodes, error);
      return error;
    });
  }

  private blame(nodes: DataNodeInfo[], { culprit, reason }: PipelineError): void {
    if (!culprit) return;
    this.failed.set(culprit.uuid, reason);
    this.session.suspects.add(culprit.uuid, reason);
    const accuser = nodes[nodes.findIndex(({ uuid }) => uuid === culprit.uuid) - 1];
    if (accuser) this.accusers.add(accuser.uuid);
  }

  private exclusions(): Exclusion[] {
    const remembered = this.session.suspects.list().filter(({ uuid }) => !this.failed.has(uuid));
    return [...remembered, ...[...this.failed].map(([uuid, reason]) => ({ uuid, reason }))];
  }

  /** Gives the function that waits a little and forgives every node, or throws once the time is up. */
  private patience(): (error: unknown) => Promise<void> {
    const { clock } = this.session.dial.host;
    const deadlineMs = clock.monotonicMs() + this.session.patienceMs;
    let waits = 0;
    return async (error) => {
      if (clock.monotonicMs() >= deadlineMs) throw error;
      await sleep(clock, 5 * backoffMs(3 * waits++));
      this.failed.clear();
    };
  }
}

function namesOf(nodes: DataNodeInfo[]): string {
  return nodes.map(({ nodeName }) => nodeName).join(", ");
}
