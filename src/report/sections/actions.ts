import type { ActionRow } from '../../findings/rows.ts';
import type { Block } from '../content.ts';
import { formatNumber, formatShare } from '../numbers.ts';
import { type Column, extra, foldLong, note, table, words } from './blocks.ts';
import { type Facts, firstVariant, variantColumn } from './facts.ts';

const COUNTS: Column<ActionRow>[] = [
  { head: 'Offered', cell: (row) => formatNumber(row.offered) },
  { head: 'Taken', cell: (row) => formatNumber(row.taken) },
  { head: 'Taken when offered', cell: (row) => formatShare(takenShare(row)), bar: takenShare },
];

export function actions(facts: Facts): Block[] {
  const all = facts.results.actions;
  const { variant, where } = firstVariant(facts);
  const overall = sidesTogether(all.filter((row) => row.variant === variant)).sort((a, b) => b.taken - a.taken);
  if (overall.length === 0) return [];
  const kind = words<ActionRow>('Kind of action', (row) => row.kind);
  const ranks = new Map([...new Set([...overall, ...all].map((row) => row.kind))].map((name, rank) => [name, rank]));
  const rankOf = (row: ActionRow) => ranks.get(row.kind) ?? 0;
  const split = (facts.varied ? sidesTogether(all) : all).toSorted((a, b) => rankOf(a) - rankOf(b));
  const by = facts.varied ? variantColumn(facts) : words<ActionRow>('Side', (row) => row.side);
  const reading =
    'A kind is offered in each decision where it is legal. One that is seldom taken may be weak, or beyond these players.';
  return [
    ...foldLong('Every kind of action', table(overall, [kind, ...COUNTS], 'actions.csv')),
    ...note(reading, where),
    ...(split.length > overall.length
      ? extra(
          `The same for each ${facts.varied ? 'variant' : 'side'}`,
          table(split, [kind, by, ...COUNTS], 'actions.csv'),
        )
      : []),
  ];
}

function takenShare({ offered, taken }: ActionRow): number {
  return taken / offered;
}

function sidesTogether(rows: readonly ActionRow[]): ActionRow[] {
  const sums = new Map<string, ActionRow>();
  for (const { variant, kind, offered, taken } of rows) {
    const key = JSON.stringify([variant, kind]);
    const sum = sums.get(key) ?? { offered: 0, taken: 0 };
    sums.set(key, { variant, kind, side: '', offered: sum.offered + offered, taken: sum.taken + taken });
  }
  return [...sums.values()];
}
