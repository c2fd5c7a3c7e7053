/** Gives each reducer a range of keys, so that the part files are in order one after another. */

/** The keys at which one reducer's share ends and the next begins. */
export function cutsOf<Key>(sortedSample: Key[], reduces: number): Key[] {
  const count = sortedSample.length > 0 ? Math.max(0, reduces - 1) : 0;
  return Array.from(
    { length: count },
    (_, cut) => sortedSample[Math.floor((sortedSample.length * (cut + 1)) / reduces)] as Key,
  );
}

/** How many of the cuts are at or before the key, which is its reducer. */
export function countUpTo<Key>(cuts: Key[], key: Key, compare: (a: Key, b: Key) => number): number {
  let low = 0;
  for (let high = cuts.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (compare(key, cuts[middle] as Key) < 0) high = middle;
    else low = middle + 1;
  }
  return low;
}
