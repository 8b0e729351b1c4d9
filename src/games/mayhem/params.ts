import { bool, choice, int, type Values } from '../../engine/index.ts';

export const params = {
  players: int(4, { min: 2, max: 6, origin: 'sourced', doc: 'Players, each with one ship' }),
  kills: int(3, { min: 1, max: 20, origin: 'sourced', doc: 'Kill counters that win without groups' }),
  teams: choice([0, 2, 3], { origin: 'published', doc: 'Groups: 0 is none, 2 needs 4 or 6 players, and 3 needs 6' }),
  teamKills: int(5, { min: 1, max: 20, origin: 'published', doc: 'Kill counters that win for a group' }),
  crashCost: int(1, { min: 0, max: 20, origin: 'invented', doc: 'Counters lost for destroying oneself or an ally' }),
  maxRounds: int(60, { min: 1, max: 300, origin: 'invented', doc: 'Rounds before the most counters wins' }),

  advanced: {
    spawnShift: bool(true, { origin: 'published', doc: 'A player may take the next spawn point after a taken one' }),
    overwatch: bool(true, { origin: 'published', doc: 'Unused Firepower may shoot an enemy that ends a move in line' }),
    ramming: bool(true, { origin: 'published', doc: 'A rammer passes through objects, and may dodge each' }),
    evasion: bool(true, { origin: 'published', doc: "A ship may spend a rotation to evade an enemy's ram" }),
  },
  freshReact: bool(true, {
    origin: 'interpreted',
    doc: 'A new ship may use overwatch and evade before its first turn',
  }),

  recharges: int(2, { min: 0, max: 6, origin: 'sourced', doc: 'Most dice recharged in a turn' }),
  recalibrations: int(1, { min: 0, max: 6, origin: 'sourced', doc: 'Most dice recalibrated in a turn' }),

  asteroids: int(18, { min: 0, max: 200, origin: 'sourced', doc: 'Asteroids on the board' }),
  turnSteps: int(1, { min: 1, max: 3, origin: 'invented', doc: 'Most 60° steps in a rotation; 3 reaches any heading' }),
  mustFly: bool(true, { origin: 'invented', doc: 'Every Speed die must be flown' }),
  ramEnds: choice(['behind', 'full'], {
    origin: 'interpreted',
    doc: 'A move that passes an object ends just behind it, or goes its full length',
  }),
  baseRamSelf: bool(true, { origin: 'interpreted', doc: 'Without advanced ramming, ramming a ship harms the rammer' }),

  hitRule: choice(['each', 'sum'], {
    origin: 'invented',
    doc: 'Each white die must reach the range, or their sum must, for the whole volley',
  }),
  wear: int(1, { min: 0, max: 6, origin: 'published', doc: 'Pips that a Firepower die loses when it is used' }),
};

export type Params = Values<typeof params>;

export const sideName = (side: number): string => `p${side + 1}`;
export const sides = ({ players }: Params): string[] => Array.from({ length: players }, (_, side) => sideName(side));

export function validate({ teams, players }: Params): string[] {
  if (teams === 0 || (players % teams === 0 && players > teams)) return [];
  return [`teams: ${teams} needs ${teams === 2 ? '4 or 6' : '6'} players, but players is ${players}.`];
}
