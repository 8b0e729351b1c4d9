import { nearestName } from '../engine/nearest.ts';
import type { Faults } from './faults.ts';
import type { Keywords } from './keywords.ts';
import type { Roster } from './roster.ts';
import type { Table } from './tables.ts';

const OF_UPGRADES = ['cost', 'max', 'faction', 'for', 'weapons', 'replaces', 'keywords'];

/** Any column may be added to a sheet, so one that was meant to count could do nothing and never be noticed. */
export function warnOfMissedColumns(roster: Roster, weapons: Table, keywords: Keywords, faults: Faults): void {
  const { units, upgrades, additions } = roster;
  for (const table of [units, weapons, upgrades]) {
    const meaningful = OF_UPGRADES.map((name) => table.column(name));
    const lists = roster.weaponColumns(table);
    for (const column of table.columns) {
      if (column.isRead || meaningful.includes(column) || lists.includes(column)) continue;
      for (const [row, text] of column.texts) {
        const [keyword] = keywords.definedIn(text, roster.keywordsOf(table, row));
        if (keyword === undefined) continue;
        const mend = 'Head this column Keywords, or move the keyword to the column that is.';
        faults.warn(
          [table.name, row, column.name],
          `The keyword "${keyword}" does nothing here. ${mend}`,
          `in ${column.name}`,
        );
        break;
      }
    }
  }
  for (const column of upgrades.columns) {
    const row = upgrades.rowNames.find((name) => !Number.isNaN(upgrades.cells(name)[column.index]));
    const isUsed = OF_UPGRADES.includes(column.name) || additions.some(([from]) => from === column);
    if (isUsed || column.isText || row === undefined) continue;
    const nearest = nearestName(
      column.name,
      units.columns.map(({ name }) => name),
    );
    const mend =
      weapons.column(column.name) === undefined
        ? `The nearest is ${nearest}.`
        : `To change a weapon, give the upgrade a keyword with add: { weapon.${column.name}: 1 }.`;
    faults.warn(['upgrades', row, column.name], `units has no such column, so this changes nothing. ${mend}`);
  }
  const unfit = upgrades.rowNames.filter((name) => roster.withUpgrade(name) === undefined);
  if (unfit.length > 0) {
    faults.warn(
      ['upgrades', unfit[0], 'for'],
      `No unit has such a name, faction or keyword, so none can take ${unfit.join(', ')}.`,
    );
  }
}
