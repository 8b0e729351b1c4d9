import {
  type Effect,
  type EventEffect,
  joinRolls,
  type Replay,
  type RollEffect,
  type Step,
} from '../findings/replay.ts';
import { listed } from './text.ts';

export function stepLine({ side, text }: Step, sides: readonly string[]): string {
  return side === undefined ? text : `${sides[side]}: ${text}`;
}

export function effectLines(effects: readonly Effect[], sides: readonly string[]): string[] {
  return joinRolls(effects).map((effect) => effectLine(effect, sides));
}

export function effectLine(effect: Effect, sides: readonly string[]): string {
  return 'metric' in effect ? eventLine(effect, sides) : rollLine(effect);
}

function rollLine({ roll, gave, stream }: RollEffect): string {
  return `${stream === '' ? roll : `${roll} for ${stream}`}${gave === '' ? '' : `: ${gave}`}`;
}

function eventLine({ metric, amount, side, subject }: EventEffect, sides: readonly string[]): string {
  const about = [side === undefined ? '' : sides[side], subject].filter(Boolean).join(', ');
  return `${metric} ${Number.isInteger(amount) ? amount : Number(amount.toPrecision(6))}${about && ` (${about})`}`;
}

export function endingLine(
  replay: Omit<Replay, 'steps'> & { steps: readonly unknown[] },
  length = replay.steps.length - 1,
): string {
  const { result, sharers, sides, reason, error } = replay;
  const names = listed(sharers.map((side) => sides[side].name));
  const why = reason === result ? '' : ` (${reason})`;
  const after = `after ${length} ${length === 1 ? 'step' : 'steps'}`;
  switch (result) {
    case 'win':
      return `${names} won${why} ${after}.`;
    case 'draw':
      return `${names} drew${why} ${after}.`;
    case 'defeat':
      return `All sides lost${why} ${after}.`;
    case 'capped':
      return `Capped: the game had not ended ${after}.`;
    case 'error':
      return `The game threw${error?.at === undefined ? '' : ` at ${error.at}`}: ${error?.message}`;
  }
}
