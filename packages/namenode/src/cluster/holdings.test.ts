import { SeededRandom } from "@howdah/platform/seeded-random";
import { expect, test } from "vitest";
import { Blocks } from "../namespace/blocks";
import { Holdings } from "./holdings";

test.each([1, 2, 3])(
  "seed %i: whenever a sweep gets its turns, the holders are those of a plain model",
  async (seed) => {
    const [random, blocks, turns] = [new SeededRandom(String(seed)), new Blocks(), []];
    const all = Array.from({ length: 9000 }, () => blocks.add(blocks.rows.nextId(), 1, 1, undefined));
    const rows = all.filter((row) => row % 900 === 0);
    const nodes = [1, 2, 3, 4, 5].map((index) => ({
      index,
      round: 0,
      unconfirmed: 0,
      replicaCount: 0,
      held: new Set(),
      named: undefined,
    }));
    const holdings = new Holdings(
      { soon: (turn) => turns.push(turn) },
      blocks,
      { at: (index) => nodes[index - 1] },
      () => {},
    );
    for (let step = 0; step < 3000; step++) {
      const [node, row, choice] = [random.pick(nodes), random.pick(rows), random.below(20)];
      if (choice < 15) {
        holdings.set(row, node, choice < 12);
        for (const set of [node.held, node.named]) set?.[choice < 12 ? "add" : "delete"](row);
      } else if (choice < 18) await turns.shift()?.();
      else if (node.named) {
        holdings.closeRound(node);
        [node.held, node.named] = [node.named, undefined];
      } else {
        holdings.openRound(node);
        node.named = new Set();
      }
      expect(new Set(holdings.holders(row))).toEqual(new Set(nodes.filter(({ held }) => held.has(row))));
    }
    while (turns.length > 0) await turns.shift()();
    expect(nodes.map(({ replicaCount }) => replicaCount)).toEqual(nodes.map(({ held }) => held.size));
    expect(holdings.locatedBlocks).toBe(new Set(nodes.flatMap(({ held }) => [...held])).size);
  },
);
