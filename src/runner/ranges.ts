/** Game numbers from the first up to but not including the second. */
export type Range = [from: number, to: number];

/** Ranges stay in order, and those that touch are joined. */
export function withRange(ranges: readonly Range[], added: Range): Range[] {
  const joined: Range[] = [];
  for (const [from, to] of [...ranges, added].sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last !== undefined && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/** The parts of `whole` that the ordered `ranges` leave out. */
export function gapsIn([start, end]: Range, ranges: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let next = start;
  for (const [from, to] of [...ranges, [end, end]]) {
    if (Math.min(from, end) > next) gaps.push([next, Math.min(from, end)]);
    next = Math.max(next, to);
  }
  return gaps;
}
