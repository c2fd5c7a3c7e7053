import { Column } from "../tables/column";

const ailments = {
  underReplicatedBlocks: 1,
  endangeredBlocks: 2,
  blocksWithDamage: 4,
  missingBlocks: 8,
  missingSingleBlocks: 16,
};

/** How many blocks have each ailment. It is kept up to date, so that no report has to look at every block. */
export class Census {
  private readonly byBlock = new Column(Uint8Array);
  /** By each mix of ailments. */
  private readonly counts = new Float64Array(32);

  get totals(): Record<keyof typeof ailments, number> {
    const totalOf = (ailment: number): number =>
      this.counts.reduce((sum, count, mix) => sum + (mix & ailment ? count : 0), 0);
    return Object.fromEntries(
      Object.entries(ailments).map(([name, ailment]) => [name, totalOf(ailment)]),
    ) as Census["totals"];
  }

  isAiling(block: number): boolean {
    return this.byBlock.get(block) !== 0;
  }

  note(block: number, live: number, wanted: number, hasDamage: boolean): void {
    const ofFew = ailments.underReplicatedBlocks + (live === 1 ? ailments.endangeredBlocks : 0);
    const ofNone = ailments.missingBlocks + (wanted === 1 ? ailments.missingSingleBlocks : 0);
    this.set(block, (live === 0 ? ofNone : live < wanted ? ofFew : 0) + (hasDamage ? ailments.blocksWithDamage : 0));
  }

  drop(block: number): void {
    this.set(block, 0);
  }

  private set(block: number, mix: number): void {
    const [{ counts }, old] = [this, this.byBlock.get(block)];
    if (old === mix) return;
    counts[old] = (counts[old] as number) - 1;
    counts[mix] = (counts[mix] as number) + 1;
    this.byBlock.set(block, mix);
  }
}
