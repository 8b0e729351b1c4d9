import type * as engine from '../../engine/index.ts';
import { metric } from '../../engine/index.ts';
import { Walker } from './movement.ts';
import { type Odds, oddsOf } from './odds.ts';
import { type EnemyProfile, type Params, type params, sides, type WarriorProfile } from './params.ts';

/** So many enemies of one type. */
export interface Band {
  readonly type: number;
  readonly min: number;
  readonly max: number;
}

export interface Encounter {
  readonly name: string;
  /** In the order in which they are placed. */
  readonly bands: readonly Band[];
}

export interface Card extends Encounter {
  readonly effect: 'enemies' | keyof Params['cards'];
  readonly copies: number;
}

export interface Tables {
  /** By seat. */
  readonly party: readonly WarriorProfile[];
  /** By seat: the name of its side. */
  readonly names: readonly string[];
  /** By type. */
  readonly enemies: readonly EnemyProfile[];
  readonly cards: readonly Card[];
  readonly objectives: readonly Encounter[];
  readonly odds: Odds;
  readonly walker: Walker;
}

export type Rules = engine.Rules<typeof params, Tables>;
export type Play = engine.Play<typeof params, Tables, typeof metrics>;
export type Guess = engine.Guess<typeof params, Tables>;
export type Seat = engine.Seat<typeof params, Tables>;

const OTHER_CARDS = ['trap', 'cache', 'salvage', 'quiet'] as const;

/** How far from a warrior an enemy may be placed. */
const reachOf = ({ range, move }: EnemyProfile): number => (range > 0 ? range : move);

export function prepare(params: Params): Tables {
  const party = params.party.map((name) => ({ ...params.warriors[name], name }));
  const enemies = Object.entries(params.enemies).map(([name, row]) => ({ ...row, name }));

  const direction = params.order === 'shortest' ? 1 : -1;
  const placingOrder = (a: Band, b: Band) =>
    direction * (reachOf(enemies[a.type]) - reachOf(enemies[b.type])) || a.type - b.type;
  const band = (row: string, min: number, max: number): Band[] =>
    row === '' ? [] : [{ type: enemies.findIndex(({ name }) => name === row), min, max }];

  const enemyCards = Object.entries(params.events).map(([name, row]): Card => {
    const bands = [...band(row.a, row.aMin, row.aMax), ...band(row.b, row.bMin, row.bMax)];
    return { name, bands: bands.sort(placingOrder), effect: 'enemies', copies: row.copies };
  });
  const otherCards = OTHER_CARDS.map((name): Card => ({ name, bands: [], effect: name, copies: params.cards[name] }));
  const objectives = Object.entries(params.objectives).map(([name, row]) => {
    const bands = [...band(row.a, row.aCount, row.aCount), ...band(row.b, row.bCount, row.bCount)];
    return { name, bands: bands.sort(placingOrder) };
  });

  const cards = [...enemyCards, ...otherCards];
  return {
    party,
    names: sides(params),
    enemies,
    cards,
    objectives,
    odds: oddsOf(party, enemies),
    walker: new Walker(),
  };
}

export const metrics = {
  damage: metric('Wounds dealt; 0 for a miss'),
  overkill: metric('Damage to spare when a model falls'),
  rounds: metric('Turns played'),
  taken: metric('Wounds lost'),
  deaths: metric('Warriors dead'),
  healed: metric('Wounds healed'),
  gold: metric('Gold gained'),
  kills: metric('Enemies killed'),
  events: metric('Events met'),
  sections: metric('Sections explored'),
  distance: metric('Squares from a new enemy to the nearest warrior'),
  choices: metric('Ways in which the enemy could be placed'),
};
