import { bool, choice, force, int, number, type Values } from '../../engine/index.ts';
import { MAX_FORCE, monsters, ships, units } from './units.ts';
import { weapons } from './weapons.ts';

export const SIDES = ['allies', 'axis', 'hazards'] as const;
export const [ALLIES, AXIS, HAZARDS] = SIDES.keys();
export const ARMIES = [ALLIES, AXIS];

export const rivalOf = (army: number): number => (army === ALLIES ? AXIS : ALLIES);

const army = (doc: string, walkers: string[], squads: string[], heroes: string[]) =>
  force('units', [...walkers, ...squads, ...heroes], { min: 1, max: MAX_FORCE, origin: 'interpreted', doc });

const weight = (value: number, name: string) =>
  number(value, { min: 0, max: 1000, origin: 'invented', doc: `Weight of ${name} when a square is drawn` });

export const params = {
  units,
  monsters,
  ships,
  weapons,
  allies: army(
    'The Allied force, which lands in the west',
    ['pounder', 'hotDog', 'blackhawk'],
    ['reconBoys', 'gunners', 'bbq', 'hellBoys', 'deathDealers', 'hammers'],
    ['joe', 'rhino'],
  ),
  axis: army(
    'The Axis force, which lands in the east',
    ['ludwig', 'luther', 'hans'],
    ['reconGren', 'battleGren', 'laserGren', 'pioneers', 'flakSquad', 'laserSquad'],
    ['sigrid', 'lara'],
  ),
  hazards: force(
    'monsters',
    ['utahraptors', 'rex', 'triceratops', 'ankylosaur', 'pterosaurs', 'mosasaur', 'sentinels', 'tripod'],
    { max: MAX_FORCE, origin: 'invented', doc: 'What chits are drawn from, and what may come through the portal' },
  ),

  size: choice(['small', 'large', 'huge'], { origin: 'published', doc: 'The table: 12×8, 16×12 or 24×12 squares' }),
  doubled: bool(false, { origin: 'published', doc: 'Doubles all three forces' }),
  coast: bool(false, { origin: 'published', doc: 'Adds beach, ocean, transports and sea creatures' }),
  deploy: choice(['enter', 'start'], { origin: 'published', doc: 'Armies enter by their edge, or start on it' }),
  rounds: int(12, { min: 1, max: 60, origin: 'invented', doc: 'The last round' }),

  vp: {
    artifact: int(100, { min: 0, max: 10_000, origin: 'published', doc: 'Points for securing the portal' }),
    crystal: int(25, { min: 0, max: 10_000, origin: 'published', doc: 'Points for each deposit held' }),
    decisive: int(100, { min: 1, max: 10_000, origin: 'published', doc: 'Lead for a decisive victory' }),
    substantive: int(50, { min: 1, max: 10_000, origin: 'published', doc: 'Lead for a substantive victory' }),
    marginal: int(25, { min: 1, max: 10_000, origin: 'published', doc: 'Lead for a marginal victory; less draws' }),
    destroy: number(1, { min: 0, max: 2, origin: 'interpreted', doc: 'Share of vp.artifact for destroying it' }),
    shutdown: int(0, { min: 0, max: 10_000, origin: 'interpreted', doc: 'Points for shutting the portal down' }),
    kill: number(0, { min: 0, max: 100, origin: 'interpreted', doc: "Points per point of the rival's cost destroyed" }),
  },
  lastArmyTakesAll: bool(false, { origin: 'interpreted', doc: 'The only army alive scores every deposit' }),
  hazardsContest: bool(false, { origin: 'interpreted', doc: 'A hazard beside the portal stops it being secured' }),

  portal: {
    health: int(12, { min: 1, max: 200, origin: 'published', doc: 'Damage that destroys the portal' }),
    crates: int(4, { min: 1, max: 40, origin: 'published', doc: 'Ammo crates needed to blow it up' }),
    rolls: choice(['separate', 'merged', 'none'], {
      origin: 'interpreted',
      doc: 'A free roll for creatures and a paid one for aliens; the paid one alone, for any hazard; or neither',
    }),
    offStopsAliens: bool(true, { origin: 'interpreted', doc: 'A shutdown also stops the paid roll' }),
    tries: int(2, { min: 0, max: 2, origin: 'interpreted', doc: 'Shutdown rolls in one activation' }),
    skull: int(2, { min: 0, max: 200, origin: 'invented', doc: 'Damage to the portal from a hit that kills' }),
  },
  crates: int(1, { min: 0, max: 10, origin: 'invented', doc: 'Ammo crates that each squad carries' }),

  hitChance: number(1 / 3, { min: 0.05, max: 0.9, origin: 'sourced', doc: 'Chance that a die shows a hit' }),
  closeSpot: number(2 / 3, { min: 0, max: 1, origin: 'interpreted', doc: 'Chance to spot a near or moving chit' }),
  massivePerHit: bool(false, { origin: 'interpreted', doc: 'Massive impact rolls a die for each hit, not just one' }),
  flameKills: bool(true, { origin: 'interpreted', doc: 'A flame hit kills a creature, whatever damage is listed' }),

  hazardBudget: number(0.5, { min: 0, max: 5, origin: 'invented', doc: "Chits' cost, as a share of one army's" }),
  blanks: int(2, { min: 0, max: 40, origin: 'invented', doc: 'Blank chits in each half of the island' }),
  wakeRange: int(3, { min: 0, max: 40, origin: 'invented', doc: 'A chit may act only this near to an army unit' }),
  crystals: int(4, { min: 0, max: 20, origin: 'invented', doc: 'Deposits on the island; an even number' }),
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
