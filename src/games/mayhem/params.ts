import { bool, choice, int, type Values } from '../../engine/index.ts';

export const params = {
  players: int(4, { min: 2, max: 6, origin: 'sourced', doc: 'The number of players' }),
  kills: int(3, { min: 1, max: 20, origin: 'sourced', doc: 'Kill counters that win without groups' }),
  teams: choice([0, 2, 3], { origin: 'published', doc: 'The number of groups' }),
  teamKills: int(5, { min: 1, max: 20, origin: 'published', doc: 'Kill counters that win for a group' }),
  crashCost: int(1, { min: 0, max: 20, origin: 'invented', doc: 'Counters lost for destroying oneself or an ally' }),
  maxRounds: int(60, { min: 1, max: 300, origin: 'invented', doc: 'The round limit' }),

  advanced: {
    spawnShift: bool(true, { origin: 'published', doc: 'The rule for taking the next free spawn point' }),
    overwatch: bool(true, { origin: 'published', doc: 'The overwatch rule' }),
    ramming: bool(true, { origin: 'published', doc: 'The advanced ramming rule' }),
    evasion: bool(true, { origin: 'published', doc: 'The evasion rule' }),
  },
  freshReact: bool(true, {
    origin: 'interpreted',
    doc: 'Whether a new ship may react before its first turn',
  }),

  recharges: int(2, { min: 0, max: 6, origin: 'sourced', doc: 'Most dice recharged in a turn' }),
  recalibrations: int(1, { min: 0, max: 6, origin: 'sourced', doc: 'Most dice recalibrated in a turn' }),

  asteroids: int(18, { min: 0, max: 200, origin: 'sourced', doc: 'The number of asteroids' }),
  turnSteps: int(1, { min: 1, max: 3, origin: 'invented', doc: 'Most 60° steps in a rotation' }),
  mustFly: bool(true, { origin: 'invented', doc: 'Whether every Speed die must be flown' }),
  ramEnds: choice(['behind', 'full'], {
    origin: 'interpreted',
    doc: 'Where a move ends after passing an object',
  }),
  baseRamSelf: bool(true, { origin: 'interpreted', doc: 'Whether a base-game ram harms the rammer too' }),

  fireLines: choice([5, 1, 3, 6], { origin: 'invented', doc: 'The rows of hexes in the line of fire' }),
  unshielded: int(5, {
    min: 0,
    max: 12,
    origin: 'invented',
    doc: 'Extra damage from each hit on a ship with no Shields',
  }),
  hitRule: choice(['each', 'sum'], {
    origin: 'invented',
    doc: 'Whether white dice hit one by one or by their sum',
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
