import { cardOf, type Unit } from './state.ts';
import type { Play, Rules } from './tables.ts';

/** The endurance that `unit` would regain at `cell`: 0 unless it is damaged, and beside or above a pool. */
export function repairAt(unit: Unit, cell: number, rules: Rules): number {
  if (!rules.tables.geometry.atPool[cell]) return 0;
  return Math.min(rules.params.repair, cardOf(unit, rules).endurance - unit.endurance);
}

export function repair(unit: Unit, play: Play): void {
  const restored = repairAt(unit, unit.cell, play);
  unit.endurance += restored;
  play.emit.repaired(restored, unit.side, cardOf(unit, play).name);
}
