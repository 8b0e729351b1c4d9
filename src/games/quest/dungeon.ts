// Sections run west to east in a strip four rows high, so distance and sight need no search.
import type { Dice } from '../../engine/index.ts';

export const DUNGEON_CARDS = 13;
/** The cards laid on top of those that hide the objective room. */
const TOP_CARDS = 6;

const SHAPES = [
  { name: 'Corridor', length: 6, top: 1, bottom: 2 },
  { name: 'Room', length: 4, top: 0, bottom: 3 },
  { name: 'Objective room', length: 8, top: 0, bottom: 3 },
] as const;
export const [CORRIDOR, ROOM, OBJECTIVE] = SHAPES.keys();

export const ROWS = 4;
export const DOOR_TOP = 1;
export const DOOR_BOTTOM = 2;
const MOST_COLUMNS = (DUNGEON_CARDS - 1) * SHAPES[CORRIDOR].length + SHAPES[OBJECTIVE].length;
export const MOST_SQUARES = MOST_COLUMNS * ROWS;

export interface Dungeon {
  /** Indices into `SHAPES`, from the top. Those past `revealed` are secret. */
  readonly deck: number[];
  revealed: number;
  /** By section: its first column. The entry after the last revealed is where the board ends. */
  edges: readonly number[];
  /** By revealed column: its section. */
  sections: Readonly<Uint8Array>;
}

/** The cards from which a dungeon is dealt. */
interface Stock {
  readonly rooms: number;
  readonly corridors: number;
}

export const squareAt = (column: number, row: number): number => column * ROWS + row;
export const columnOf = (square: number): number => square >> 2;
export const rowOf = (square: number): number => square & 3;
export const placeOf = (square: number): string => `(${columnOf(square)},${rowOf(square)})`;
export const sectionOf = (dungeon: Dungeon, square: number): number => dungeon.sections[columnOf(square)];
export const shapeOf = (dungeon: Dungeon, section: number) => SHAPES[dungeon.deck[section]];
export const columnsRevealed = (dungeon: Dungeon): number => dungeon.edges[dungeon.revealed];
export const isDoorRow = (row: number): boolean => row === DOOR_TOP || row === DOOR_BOTTOM;
export const isObjectiveRevealed = ({ deck, revealed }: Dungeon): boolean =>
  revealed > 0 && deck[revealed - 1] === OBJECTIVE;

/** The mean number of sections before the objective room that are still to be revealed. */
export function meanSectionsAhead(dungeon: Dungeon): number {
  if (isObjectiveRevealed(dungeon)) return 0;
  return (Math.max(dungeon.revealed, TOP_CARDS) + DUNGEON_CARDS - 1) / 2 - dungeon.revealed;
}

export function newDungeon(stock: Stock, dice: Dice): Dungeon {
  const dungeon = {
    deck: new Array<number>(DUNGEON_CARDS).fill(CORRIDOR),
    revealed: 0,
    edges: new Array<number>(DUNGEON_CARDS + 1).fill(0),
    sections: new Uint8Array(MOST_COLUMNS),
  };
  dealUnseen(dungeon, stock, dice);
  reveal(dungeon);
  return dungeon;
}

/** Deals every card not yet revealed, knowing only those that are. */
export function dealUnseen(dungeon: Dungeon, stock: Stock, dice: Dice): void {
  const { deck, revealed } = dungeon;
  const earliest = Math.max(revealed, TOP_CARDS);
  const objective = isObjectiveRevealed(dungeon) ? revealed - 1 : earliest + dice.roll(DUNGEON_CARDS - earliest) - 1;
  let { rooms, corridors } = stock;
  for (let card = 0; card < DUNGEON_CARDS; card++) {
    if (card === objective) deck[card] = OBJECTIVE;
    else if (card >= revealed) deck[card] = dice.roll(rooms + corridors) <= rooms ? ROOM : CORRIDOR;
    if (deck[card] === ROOM) rooms--;
    if (deck[card] === CORRIDOR) corridors--;
  }
}

export function reveal(dungeon: Dungeon): void {
  const section = dungeon.revealed++;
  const start = dungeon.edges[section];
  const end = start + shapeOf(dungeon, section).length;
  // Copies of the state share both lists, so they are replaced.
  dungeon.edges = dungeon.edges.with(section + 1, end);
  dungeon.sections = dungeon.sections.slice().fill(section, start, end);
}

/** The fewest steps, ignoring models. */
export function distance(dungeon: Dungeon, from: number, to: number): number {
  const west = Math.min(from, to);
  const east = Math.max(from, to);
  const across = columnOf(east) - columnOf(west);
  const westSection = sectionOf(dungeon, west);
  const eastSection = sectionOf(dungeon, east);
  if (westSection === eastSection) return Math.max(across, Math.abs(rowOf(east) - rowOf(west)));
  // A corner beside a doorway costs one more step, since no diagonal may pass the door post.
  const westCorner = !isDoorRow(rowOf(west)) && columnOf(west) === dungeon.edges[westSection + 1] - 1;
  const eastCorner = !isDoorRow(rowOf(east)) && columnOf(east) === dungeon.edges[eastSection];
  return across + Number(westCorner) + Number(eastCorner);
}

export function areAdjacent(dungeon: Dungeon, from: number, to: number): boolean {
  return Math.abs(columnOf(from) - columnOf(to)) <= 1 && distance(dungeon, from, to) === 1;
}

/** Doorways are all in line, so a line that passes through the first and the last passes through every one. */
export function inSight(dungeon: Dungeon, from: number, to: number): boolean {
  const west = Math.min(from, to);
  const east = Math.max(from, to);
  const westSection = sectionOf(dungeon, west);
  const eastSection = sectionOf(dungeon, east);
  if (westSection === eastSection) return true;
  return passesDoor(west, east, dungeon.edges[westSection + 1]) && passesDoor(west, east, dungeon.edges[eastSection]);
}

function passesDoor(west: number, east: number, edge: number): boolean {
  // Heights are multiplied by twice the run, so that grazing a door post is decided in whole numbers.
  const run = columnOf(east) - columnOf(west);
  const height = (2 * rowOf(west) + 1) * run + (2 * (edge - columnOf(west)) - 1) * (rowOf(east) - rowOf(west));
  return height >= 2 * run * DOOR_TOP && height <= 2 * run * (DOOR_BOTTOM + 1);
}

export function sectionsApart(dungeon: Dungeon, from: number, to: number): number {
  return Math.abs(sectionOf(dungeon, from) - sectionOf(dungeon, to));
}

export function isLastDoorway(dungeon: Dungeon, square: number): boolean {
  return columnOf(square) === columnsRevealed(dungeon) - 1 && isDoorRow(rowOf(square));
}
