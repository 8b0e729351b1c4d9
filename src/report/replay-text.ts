import type { Effect, EventEffect, Replay, RollEffect, Step } from '../results/replay.ts';
import { listed } from './text.ts';

export function stepLine({ side, text }: Step, sides: readonly string[]): string {
  return side === undefined ? text : `${sides[side]}: ${text}`;
}

/** Rolls of the same die for the same purpose share a line. */
export function effectLines(effects: readonly Effect[], sides: readonly string[]): string[] {
  const lines: string[] = [];
  let last: RollEffect | undefined;
  for (const effect of effects) {
    if ('metric' in effect) lines.push(eventLine(effect, sides));
    else if (last?.roll === effect.roll && last.stream === effect.stream && effect.gave !== '') {
      lines[lines.length - 1] += `, ${effect.gave}`;
    } else lines.push(rollLine(effect));
    last = 'roll' in effect ? effect : undefined;
  }
  return lines;
}

function rollLine({ roll, gave, stream }: RollEffect): string {
  return `${stream === '' ? roll : `${roll} for ${stream}`}${gave === '' ? '' : `: ${gave}`}`;
}

function eventLine({ metric, amount, side, subject }: EventEffect, sides: readonly string[]): string {
  const about = [side === undefined ? '' : sides[side], subject].filter(Boolean).join(', ');
  return `${metric} ${Number.isInteger(amount) ? amount : Number(amount.toPrecision(6))}${about && ` (${about})`}`;
}

export function endingLine({ result, sharers, sides, reason, error, steps }: Replay): string {
  const names = listed(sharers.map((side) => sides[side].name));
  const why = reason === result ? '' : ` (${reason})`;
  const after = `after ${steps.length - 1} ${steps.length === 2 ? 'step' : 'steps'}`;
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
