import { bool, choice, force, int, number, type Values } from '../../engine/index.ts';
import { MAX_FORCE, monsters, ships, units } from './units.ts';
import { weapons } from './weapons.ts';

export const SIDES = ['allies', 'axis', 'hazards'] as const;
export const [ALLIES, AXIS, HAZARDS] = SIDES.keys();
export const ARMIES = [ALLIES, AXIS];

export const rivalOf = (army: number): number => (army === ALLIES ? AXIS : ALLIES);

const army = (doc: string, walkers: string[], squads: string[], heroes: string[]) =>
  force('units', [...walkers, ...squads, ...heroes], { min: 1, max: MAX_FORCE, origin: 'interpreted', doc });

const ship = (doc: string) => choice(['transport', 'submarine'], { origin: 'published', doc });

const weight = (value: number, name: string) =>
  number(value, { min: 0, max: 1000, origin: 'invented', doc: `The weight of ${name} on the island` });

export const params = {
  units,
  monsters,
  ships,
  weapons,
  allies: army(
    'The Allied army',
    ['pounder', 'hotDog', 'blackhawk'],
    ['reconBoys', 'gunners', 'bbq', 'hellBoys', 'deathDealers', 'hammers'],
    ['joe', 'rhino'],
  ),
  axis: army(
    'The Axis army',
    ['ludwig', 'luther', 'hans'],
    ['reconGren', 'battleGren', 'laserGren', 'pioneers', 'flakSquad', 'laserSquad'],
    ['sigrid', 'lara'],
  ),
  hazards: force(
    'monsters',
    ['utahraptors', 'rex', 'triceratops', 'ankylosaur', 'pterosaurs', 'mosasaur', 'sentinels', 'tripod'],
    { max: MAX_FORCE, origin: 'invented', doc: 'The hazards, for chits and the portal' },
  ),

  players: int(1, { min: 1, max: 3, origin: 'published', doc: 'The number of players in each army' }),
  hazardPlayers: int(1, { min: 1, max: 2, origin: 'published', doc: 'The number of players who run the hazards' }),
  size: choice(['small', 'large', 'huge'], { origin: 'published', doc: 'The size of the table' }),
  doubled: bool(false, { origin: 'published', doc: 'Doubling all three forces' }),
  coast: bool(false, { origin: 'published', doc: 'The coast, with its ships and sea creatures' }),
  ship: { allies: ship("The Allies' ship"), axis: ship("The Axis's ship") },
  deploy: choice(['enter', 'start'], { origin: 'published', doc: 'How the armies come onto the table' }),
  rounds: int(9, { min: 1, max: 60, origin: 'invented', doc: 'The number of rounds' }),

  vp: {
    artifact: int(100, { min: 0, max: 10_000, origin: 'published', doc: 'The points for the portal' }),
    crystal: int(25, { min: 0, max: 10_000, origin: 'published', doc: 'The points for a deposit' }),
    decisive: int(100, { min: 1, max: 10_000, origin: 'published', doc: 'The lead for a decisive victory' }),
    substantive: int(50, { min: 1, max: 10_000, origin: 'published', doc: 'The lead for a substantive victory' }),
    marginal: int(25, { min: 1, max: 10_000, origin: 'published', doc: 'The lead for a marginal victory' }),
    destroy: number(1, { min: 0, max: 2, origin: 'interpreted', doc: "The destroyer's share of the portal's points" }),
    shutdown: int(0, { min: 0, max: 10_000, origin: 'interpreted', doc: 'The points for shutting the portal down' }),
    kill: number(0, { min: 0, max: 100, origin: 'interpreted', doc: 'The points for each point of cost destroyed' }),
  },
  lastArmyTakesAll: bool(true, { origin: 'interpreted', doc: 'Giving every deposit to the only army left' }),
  hazardsContest: bool(false, { origin: 'interpreted', doc: 'Letting a hazard beside the portal deny its points' }),

  portal: {
    health: int(12, { min: 1, max: 200, origin: 'published', doc: "The portal's strength" }),
    crates: int(4, { min: 1, max: 40, origin: 'published', doc: 'The number of crates that blow the portal up' }),
    rolls: choice(['separate', 'merged', 'none'], { origin: 'interpreted', doc: 'The rolls for new hazards' }),
    offStopsAliens: bool(true, { origin: 'interpreted', doc: 'Letting a shutdown stop the aliens too' }),
    tries: int(2, { min: 0, max: 2, origin: 'interpreted', doc: 'The number of shutdown rolls in one activation' }),
    skull: int(2, { min: 0, max: 200, origin: 'invented', doc: 'The damage to the portal from a hit that kills' }),
  },
  crates: int(1, { min: 0, max: 10, origin: 'invented', doc: 'The number of crates that a squad carries' }),

  hitChance: number(1 / 3, { min: 0.05, max: 0.9, origin: 'sourced', doc: 'The chance that a die shows a hit' }),
  closeSpot: number(2 / 3, { min: 0, max: 1, origin: 'interpreted', doc: 'The chance to spot a near or moving chit' }),
  massivePerHit: bool(false, { origin: 'interpreted', doc: 'Rolling massive impact for every hit' }),
  flameKills: bool(true, { origin: 'published', doc: 'Letting any flame hit kill a creature' }),

  hazardBudget: number(0.5, { min: 0, max: 5, origin: 'invented', doc: "The chits' cost as a share of one army's" }),
  blanks: int(2, { min: 0, max: 40, origin: 'invented', doc: 'The number of blank chits in each half' }),
  wakeRange: int(3, { min: 0, max: 40, origin: 'invented', doc: 'The distance at which an army wakes a chit' }),
  crystals: int(8, { min: 0, max: 20, origin: 'invented', doc: 'The number of deposits' }),
  terrain: {
    clear: weight(40, 'clear ground'),
    jungle: weight(35, 'jungle'),
    swamp: weight(8, 'swamp'),
    stream: weight(5, 'stream'),
    rocks: weight(4, 'rocks'),
    lake: weight(4, 'lake'),
    cliff: weight(4, 'cliff'),
  },
};

export type Params = Values<typeof params>;

/** The first player of each side sits at the side's own index and has its name. `allies2` and the rest follow. */
export function playersOf({ players, hazardPlayers }: Params): { name: string; side: number }[] {
  const counts = [players, players, hazardPlayers];
  return Array.from({ length: Math.max(...counts) }, (_, rank) =>
    SIDES.flatMap((name, side) =>
      rank < counts[side] ? { name: rank === 0 ? name : `${name}${rank + 1}`, side } : [],
    ),
  ).flat();
}
