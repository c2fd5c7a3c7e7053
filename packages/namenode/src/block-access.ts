/** On a secure cluster, whoever is told where a block is also gets the token for it. No token is ever stored. */
import type { Handlers } from "@howdah/rpc";
import type { LocatedBlock } from "@howdah/rpc/generated/hdfs";
import type { NameNode } from "@howdah/rpc/generated/namenode";
import type { BlockTokenSigner } from "@howdah/security";

export function withBlockTokens(
  plain: Handlers<NameNode>,
  signer: BlockTokenSigner,
  poolId: string,
): Handlers<NameNode> {
  const sign = (located: LocatedBlock, mayWrite: boolean): LocatedBlock => ({
    ...located,
    token: signer.sign({ poolId, blockId: located.block.id, mayWrite }),
  });
  return {
    ...plain,
    async getBlockLocations(request, caller) {
      const { status, blocks, openBlock } = await plain.getBlockLocations(request, caller);
      return {
        status,
        blocks: blocks.map((each) => sign(each, false)),
        openBlock: openBlock && sign(openBlock, false),
      };
    },
    addBlock: async (request, caller) => sign(await plain.addBlock(request, caller), true),
    async append(request, caller) {
      const { status, last } = await plain.append(request, caller);
      return { status, last: last?.isOpen ? sign(last, true) : last };
    },
    async planPipeline(request, caller) {
      const plan = await plain.planPipeline(request, caller);
      return { ...plan, token: signer.sign({ poolId, blockId: request.block.id, mayWrite: true }) };
    },
  };
}
