import { force, int, table } from '../../engine/index.ts';

const stat = (value: number, min: number, max: number, doc: string) =>
  int(value, { min, max, origin: 'invented', doc });

export const bases = table(
  {
    distance: stat(6, 0, 48, 'Inches in a move'),
    dexterity: stat(3, 0, 20, 'The bonus to attack rolls'),
    toughness: stat(8, 1, 30, 'Toughness'),
    wounds: stat(20, 1, 500, 'Wounds'),
    attacks: stat(1, 0, 10, 'Strikes in a turn'),
    melee: stat(2, 0, 50, 'Damage from a strike'),
    blast: stat(1, 0, 50, 'Damage from a blast'),
    range: stat(12, 0, 70, 'Inches that a blast carries'),
    power: stat(0, 0, 20, 'The bonus to the roll for power'),
    regen: stat(0, 0, 50, 'Wounds healed in each recovery phase'),
    shock: stat(0, 0, 50, 'Damage from a shockwave'),
    sectionScore: stat(1, 0, 50, 'Score for smashing a section of a building'),
  },
  {
    gmr: {},
    ash: { distance: 8, wounds: 15, attacks: 2, melee: 1, sectionScore: 0 },
  },
  { origin: 'invented', doc: 'A combatant before upgrades: a giant monster (gmr) or a super human (ash)' },
);

const bonus = (name: string, max: number) => stat(0, 0, max, `The bonus to ${name}`);

const bonuses = {
  distance: bonus('distance', 48),
  dexterity: bonus('dexterity', 20),
  toughness: bonus('toughness', 20),
  wounds: bonus('wounds', 100),
  attacks: bonus('attacks', 10),
  melee: bonus('melee', 50),
  blast: bonus('blast', 50),
  range: bonus('range', 70),
  power: bonus('power', 20),
  regen: bonus('regen', 50),
  shock: bonus('shock', 50),
};

export const UPGRADED_STATS = Object.keys(bonuses) as (keyof typeof bonuses)[];

export const upgrades = table(
  {
    cost: stat(20, 0, 10_000, 'Price in points'),
    max: stat(4, 0, 100, 'Most copies on one combatant'),
    ...bonuses,
  },
  {
    stride: { cost: 10, max: 4, distance: 2 },
    agility: { cost: 25, max: 4, dexterity: 1 },
    armour: { cost: 40, max: 4, toughness: 1 },
    bulk: { cost: 20, max: 8, wounds: 5 },
    limb: { cost: 30, max: 2, attacks: 1 },
    claws: { cost: 20, max: 4, melee: 1 },
    beam: { cost: 30, max: 4, blast: 1 },
    reach: { cost: 10, max: 3, range: 4 },
    reactor: { cost: 20, max: 3, power: 1 },
    healing: { cost: 30, max: 3, regen: 1 },
    shockwave: { cost: 20, max: 1, shock: 2 },
  },
  { origin: 'invented', doc: 'What points can buy' },
);

const build = (doc: string, bought: Record<string, number>) =>
  force('upgrades', bought, { min: 0, origin: 'invented', doc });

export const forces = {
  red: build("Red's upgrades: a brawler", {
    stride: 2,
    agility: 2,
    armour: 1,
    bulk: 4,
    limb: 1,
    claws: 3,
    shockwave: 1,
  }),
  blue: build("Blue's upgrades: a gunner", { agility: 2, armour: 1, bulk: 3, beam: 3, reach: 2, reactor: 2 }),
  green: build("Green's upgrades, with 3 or 4 players: a survivor", { armour: 3, bulk: 4, claws: 2, healing: 2 }),
  yellow: build("Yellow's upgrades, with 4 players: an all-rounder", {
    stride: 1,
    agility: 2,
    armour: 2,
    bulk: 3,
    claws: 1,
    beam: 2,
    reactor: 1,
  }),
};
