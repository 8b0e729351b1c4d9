// A plain strategy to measure other players by: money, one card that draws, and land once the end is near.
import { int, script } from 'evenkeel';
import type { State } from './game.ts';

const knobs = {
  carters: int(1, { min: 0, max: 4, doc: 'How many carters it buys' }),
  farmsAt: int(4, { min: 0, max: 8, doc: 'It buys farms once this few manors are left' }),
  fieldsAt: int(2, { min: 0, max: 8, doc: 'It buys fields once this few manors are left' }),
};

export default script(knobs, ({ players, stock }: State, actions: string[], { side, knobs }) => {
  const { deck, discards, hand } = players[side];
  const carters = [...deck, ...discards, ...hand].filter((name) => name === 'carter').length;
  const wishes = [
    'buy manor',
    stock.manor <= knobs.farmsAt && 'buy farm',
    stock.manor <= knobs.fieldsAt && 'buy field',
    'buy crown',
    carters < knobs.carters && 'buy carter',
    'buy shilling',
  ];
  return wishes.find((wish) => wish && actions.includes(wish)) || 'pass';
});
