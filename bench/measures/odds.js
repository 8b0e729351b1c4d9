import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checksumOf, inProject, node, scratch, timed } from '../timing.js';

const UNITS = 30;
const KEYWORDS = ['', 'Burst 1', 'Razor', 'Venom', 'Rapid 1, Braced', 'Blast', 'Brutal', 'Burning, Burst D3'];

/** Squads of every size with two weapons each, some with criticals that make the order of damage matter. */
function rulebook() {
  const each = (row) => Object.fromEntries(Array.from({ length: UNITS }, (_, index) => row(index)));
  const weapons = each((index) => [
    `Gun ${index}`,
    {
      range: 12 + 6 * (index % 5),
      attacks: [1, 2, 'D3', 3, 'D6'][index % 5],
      strength: 3 + (index % 7),
      pierce: index % 4,
      damage: [1, 1, 2, 'D3', 1, 'D6', 1][index % 7],
      keywords: KEYWORDS[index % KEYWORDS.length],
    },
  ]);
  const units = each((index) => [
    `Unit ${index}`,
    {
      cost: 50 + 5 * index,
      models: [10, 5, 3, 1, 20, 5][index % 6],
      wounds: [1, 2, 4, 12, 1, 3][index % 6],
      move: 6,
      skill: 3 + (index % 2),
      fight: 4,
      nerve: 7,
      toughness: 3 + (index % 6),
      save: 2 + (index % 5),
      weapons: `Gun ${index}, 1x Gun ${(index + 7) % UNITS}`,
      keywords: ['', 'Stealthy', '', 'Hardy 5', 'Fearless'][index % 5],
    },
  ]);
  const rowsOf = (table) => Object.entries(table).map(([name, cells]) => ({ name, ...cells }));
  return {
    rulebook: 'Thirty',
    extends: 'squads',
    units: rowsOf(units),
    weapons: rowsOf(weapons),
    upgrades: null,
    forces: null,
    keywords: { Brutal: { add: { 'wound.critical.add.damage': 1 } }, Burning: { add: { 'wound.critical.mortal': 1 } } },
    'attack.steps.wound.critical': { from: 6 },
  };
}

export async function odds() {
  const [file, out] = ['thirty.json', 'thirty'].map((name) => join(scratch, name));
  writeFileSync(file, JSON.stringify(rulebook()));
  const ask = (...units) =>
    timed(() => node(inProject('dist/cli/main.js'), 'odds', file, ...units, '--no-report', '--quiet', '--out', out));
  const [start, whole] = [await ask('Unit 0', 'Unit 1'), await ask()];
  const checksum = checksumOf(readFileSync(join(out, 'odds.csv'), 'utf8'));
  return [
    { name: 'Odds of 30 units against 30, in seconds', value: whole.seconds - start.seconds, atMost: 1, checksum },
    { name: '  with start-up and reading the rulebook', value: whole.seconds },
  ];
}
