/**
 * A board as plain data, for the replay viewer. The origin is the top left; x grows rightwards and y downwards.
 * On a grid, x and y are a cell's column and row. On a measured board they are distances from the origin.
 */
export interface Scene {
  board: Board;
  terrain?: readonly Terrain[];
  pieces: readonly Piece[];
  /** Short lines shown beside the board: the round, the score. */
  status?: readonly string[];
}

export interface Board {
  /** Hexes have flat tops, and odd columns sit half a hex lower. */
  grid: 'square' | 'hex' | 'measured';
  width: number;
  height: number;
  /** How the board looks where there is no terrain. Default `floor`. */
  ground?: Look;
}

/** The viewer chooses the colours, so that every game is legible in the same way. `void` is not part of the board. */
export type Look =
  | 'floor'
  | 'void'
  | 'space'
  | 'wall'
  | 'rock'
  | 'rubble'
  | 'forest'
  | 'swamp'
  | 'water'
  | 'shallows'
  | 'sand'
  | 'hazard'
  | 'objective';

/** A cell, or a rectangle from its top left corner. Later terrain covers earlier. */
export interface Terrain {
  /** The rulebook's word, shown in the legend. */
  name: string;
  look: Look;
  x: number;
  y: number;
  width?: number;
  height?: number;
  /** A character or two written on it, such as a spawn point's number. */
  mark?: string;
}

export interface Piece {
  /** The same from step to step, so that the viewer can show what moved and what was hurt. */
  id: string | number;
  name: string;
  x: number;
  y: number;
  /** Left out for a neutral piece. */
  side?: number;
  /** A character or two written on it. Default: the first letter of its name. */
  mark?: string;
  shape?: 'circle' | 'square' | 'triangle' | 'diamond';
  /** Its width, in cells or board units. Default: most of a cell, or 1 unit. */
  size?: number;
  health?: number;
  maxHealth?: number;
  /** Degrees clockwise from straight up. */
  facing?: number;
  /** It is the one acting now. */
  active?: boolean;
  /** Face down: some sides do not know what it is. */
  hidden?: boolean;
  /** More detail, shown on pointing at it. */
  note?: string;
}
