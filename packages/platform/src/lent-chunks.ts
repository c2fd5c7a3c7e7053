/** Readers lend their chunks: each is good only until the next is asked for. These are for whoever keeps them longer. */

export async function* copiesOf(lent: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  for await (const bytes of lent) yield Buffer.from(bytes);
}

export async function wholeOf(lent: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const parts: Buffer[] = [];
  for await (const bytes of copiesOf(lent)) parts.push(bytes);
  return Buffer.concat(parts);
}
