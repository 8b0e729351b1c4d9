export { BoxIndex } from './box-index.ts';
export { HEX_DIRECTIONS, HexGrid, OFF_BOARD, turned } from './hex.ts';
export {
  type Box,
  boxAround,
  crossesBox,
  distance,
  distanceToSegment,
  entryIntoBox,
  entryIntoCircle,
  exitFromBox,
  headingTo,
  isWithin,
  type Point,
  pointAlong,
  reachThrough,
  TOLERANCE,
  touchesBox,
} from './measured.ts';
export { PathFinder, type Steps, stepsOn } from './paths.ts';
export { SightLines } from './sight-lines.ts';
export { SquareGrid } from './square.ts';
