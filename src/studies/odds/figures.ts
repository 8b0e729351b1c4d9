import { counted, formatNumber } from '../../report/numbers.ts';
import { listed } from '../../report/text.ts';
import type { Circumstances, OddsRow } from './record.ts';

/** One attacker against all the targets. */
export interface Standing {
  attacker: string;
  damage: number;
  perPoint: number | null;
  best: OddsRow;
}

/** The most damage first. */
export function standingsOf(odds: readonly OddsRow[]): Standing[] {
  const byAttacker = new Map<string, OddsRow[]>();
  for (const row of odds) byAttacker.get(row.attacker)?.push(row) ?? byAttacker.set(row.attacker, [row]);
  const standings = [...byAttacker].map(([attacker, rows]) => {
    const mean = (figure: (row: OddsRow) => number) => rows.reduce((sum, row) => sum + figure(row), 0) / rows.length;
    return {
      attacker,
      damage: mean((row) => row.mean_damage),
      perPoint: rows[0].damage_per_point === null ? null : mean((row) => row.damage_per_point as number),
      best: rows.reduce((best, row) => (row.mean_damage > best.mean_damage + 1e-9 ? row : best)),
    };
  });
  return standings.sort((a, b) => b.damage - a.damage);
}

export function damageText(mean: number): string {
  return mean > 0 && mean < 0.005 ? 'under 0.01' : formatNumber(Number(mean.toFixed(2)));
}

export function circumstancesText({ distance, cover, melee, moved, charged, round, order }: Circumstances): string {
  const range = distance === undefined ? "at each weapon's full range" : `at ${counted(distance, 'inch', 'inches')}`;
  const parts = [
    cover ? 'with the target in cover' : !melee && 'with no cover',
    charged ? 'after a charge' : melee && 'with no charge',
    moved ? 'after moving' : !melee && 'without moving',
    round > 1 && `in round ${round}`,
    order !== undefined && `under the order “${order}”`,
  ];
  return `This is ${melee ? 'melee' : `shooting ${range}`}, ${listed(parts.filter((part) => part !== false))}.`;
}
