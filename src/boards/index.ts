export { HEX_DIRECTIONS, HexGrid, OFF_BOARD, turned } from './hex.ts';
export * from './measured.ts';
export { PathFinder, type Steps, stepsOn } from './paths.ts';
export { SightLines } from './sight-lines.ts';
export { SquareGrid } from './square.ts';
