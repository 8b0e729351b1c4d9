// All that a game's author needs. Built-in games import the engine through this file alone.
export type { Dice } from './dice.ts';
export type { Action, Assumption, Focus, Game, Guess, Play, Rules, Script, Seat, Side } from './game.ts';
export { defineGame } from './game.ts';
export { type Metric, metric } from './metrics.ts';
export { defeat, draw, type Outcome, win } from './outcome.ts';
export type {
  BoolParam,
  ChoiceParam,
  ForceParam,
  ListItem,
  ListParam,
  NumberParam,
  Origin,
  RollParam,
  RowOfParam,
  TableParam,
  TextParam,
  Values,
} from './params.ts';
export { bool, choice, force, int, listOf, number, rowOf, table, text } from './params.ts';
export type { Board, Look, Piece, Scene, Terrain } from './scene.ts';
export { bestOf, type KnobSeat, type Knobs, script } from './script.ts';
