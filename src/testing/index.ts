export { type ScriptedDice, scriptedDice } from './scripted-dice.ts';
