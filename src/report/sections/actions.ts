import type { ActionRow } from '../../findings/rows.ts';
import type { Block } from '../content.ts';
import { formatNumber, formatShare } from '../numbers.ts';
import { type Column, extra, foldLong, note, table, words } from './blocks.ts';
import { type Facts, perVariant, variantColumn } from './facts.ts';

const COUNTS: Column<ActionRow>[] = [
  { head: 'Offered', cell: (row) => formatNumber(row.offered) },
  { head: 'Taken', cell: (row) => formatNumber(row.taken) },
  { head: 'Taken when offered', cell: (row) => formatShare(takenShare(row)), bar: takenShare },
];

const KIND = words<ActionRow>('Kind of action', (row) => row.kind);
const SIDE = words<ActionRow>('Side', (row) => row.side);
const READING =
  'A kind is offered in each decision where it is legal. One that is seldom taken may be weak, or beyond these players.';

export function actions(facts: Facts): Block[] {
  const all = facts.results.actions;
  if (all.length === 0) return [];
  const together = sidesTogether(all).sort((a, b) => b.taken - a.taken);
  const ranks = new Map([...new Set(together.map((row) => row.kind))].map((name, rank) => [name, rank]));
  const byKind = (rows: ActionRow[]) => rows.toSorted((a, b) => (ranks.get(a.kind) ?? 0) - (ranks.get(b.kind) ?? 0));
  const counts = (rows: ActionRow[], ...names: Column<ActionRow>[]) =>
    table(rows, [...names, ...COUNTS], 'actions.csv');
  return [
    ...perVariant(facts, 'tables', (variant) => {
      const [overall, sided] = [together, all].map((rows) => rows.filter((row) => row.variant === variant));
      return [
        ...foldLong('Every kind of action', counts(overall, KIND)),
        ...extra('The same for each side', sided.length > overall.length ? counts(byKind(sided), KIND, SIDE) : []),
      ];
    }),
    ...note(READING),
    ...extra(
      'The variants side by side',
      facts.varied ? counts(byKind(sidesTogether(all)), KIND, variantColumn(facts)) : [],
    ),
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
