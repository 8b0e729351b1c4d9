/** Something that is shown at some steps. The page holds it once, and its script only shows and hides it. */
export interface Spanned<Item> {
  item: Item;
  /** Indices into the recording's steps, both included. */
  spans: [first: number, last: number][];
}

/** Gathers the distinct items of every step, so that an item which follows another in a step still follows it. */
export function spanned<Item>(steps: readonly (readonly Item[])[]): Spanned<Item>[] {
  const all: Spanned<Item>[] = [];
  const byValue = new Map<string, Spanned<Item>>();
  // Most items are the very same object from step to step, which spares writing them out again.
  const byIdentity = new Map<Item, Spanned<Item>>();
  const entryOf = (item: Item, previous: Spanned<Item> | undefined) => {
    const key = JSON.stringify(item);
    const entry = byValue.get(key) ?? { item, spans: [] };
    if (!byValue.has(key)) all.splice(previous === undefined ? 0 : all.lastIndexOf(previous) + 1, 0, entry);
    byValue.set(key, entry);
    byIdentity.set(item, entry);
    return entry;
  };
  for (const [step, items] of steps.entries()) {
    let entry: Spanned<Item> | undefined;
    for (const item of items) {
      entry = byIdentity.get(item) ?? entryOf(item, entry);
      const latest = entry.spans.at(-1);
      if (latest !== undefined && latest[1] >= step - 1) latest[1] = step;
      else entry.spans.push([step, step]);
    }
  }
  return all;
}

/** The attributes that show an element during its spans. Until a script runs, the page shows the last step. */
export function during(spans: Spanned<unknown>['spans'], last: number): { 'data-at'?: string; 'data-off'?: '' } {
  if (spans.length === 1 && spans[0][0] === 0 && spans[0][1] === last) return {};
  const at = spans.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(' ');
  return spans.at(-1)?.[1] === last ? { 'data-at': at } : { 'data-at': at, 'data-off': '' };
}
