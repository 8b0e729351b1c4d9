import { SquareGrid } from '../../boards/index.ts';

/** `#` is a wall, `P` an energy pool and `_` a gap. A half turn leaves the map as it was, so neither end is better. */
const MAP = [
  '...............',
  '...............',
  '...............',
  '...............',
  '...##.....##...',
  '.......#.......',
  '...............',
  '..P...___...P..',
  '...............',
  '.......#.......',
  '...##.....##...',
  '...............',
  '...............',
  '...............',
  '...............',
];

/** Where green's units start on the top row, in card order. Orange's are half a turn away. */
const START_COLUMNS = [7, 4, 10, 1, 13, 6, 8, 3, 11, 5, 9, 2, 12, 0, 14];

export const MAX_UNITS = START_COLUMNS.length;
export const ZONE = new SquareGrid(MAP[0].length, MAP.length);

export type Tile = 'floor' | 'wall' | 'pool' | 'gap';

const LEGEND: Record<string, Tile> = { '.': 'floor', '#': 'wall', P: 'pool', _: 'gap' };

export function tilesOf(gaps: boolean): Tile[] {
  return [...MAP.join('')].map((mark) => (LEGEND[mark] === 'gap' && !gaps ? 'floor' : LEGEND[mark]));
}

export function startCell(side: number, position: number): number {
  const cell = ZONE.cell(START_COLUMNS[position], 0);
  return side === 0 ? cell : ZONE.size - 1 - cell;
}
