export { type CheckOptions, type CheckResult, checkGame } from './check-game.ts';
export type { Fault } from './faults.ts';
export { type PlayedGame, type PlayOptions, playGame, rulesFor } from './play-game.ts';
export { type ScriptedDice, scriptedDice } from './scripted-dice.ts';
