import type { Seat } from 'evenkeel';
import type { State } from '../starter/cards/game.ts';

const WORKERS = ['buy hag', 'buy carter', 'buy scholar', 'buy fair', 'buy pedlar'];

/** Tries any card early in the game, so that each gets bought, and then plays for money and land. */
export default function buyer({ round }: State, actions: readonly string[], { dice }: Seat): string {
  const early = actions.filter((action) => WORKERS.includes(action));
  const wanted = [
    'buy manor',
    round > 12 ? 'buy farm' : '',
    'buy crown',
    round <= 6 && early.length > 0 && dice.chance(0.6) ? dice.pick(early) : '',
    'buy shilling',
  ];
  return (
    wanted.find((action) => actions.includes(action)) ??
    actions.find((action) => !action.startsWith('buy')) ??
    actions[0]
  );
}
