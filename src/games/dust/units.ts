import { bool, choice, int, rowOf, table, text } from '../../engine/index.ts';
import { ARMOURS } from './weapons.ts';

export const MAX_FORCE = 40;

const origin = 'invented';

const columns = {
  cost: int(20, { min: 1, max: 10_000, origin, doc: 'Price in points; also what scripts think it is worth' }),
  armour: choice(ARMOURS, { origin, doc: 'Infantry (i) or vehicle (v), and its class' }),
  move: int(1, { min: 1, max: 6, origin, doc: 'Squares in one move action' }),
  models: int(1, { min: 1, max: 12, origin, doc: 'Models in the unit' }),
  health: int(1, { min: 1, max: 50, origin, doc: 'Damage that kills one model' }),
  react: int(1, { min: 0, max: 6, origin, doc: 'Dice for reactive fire: 2 is Advanced, 3 Superior' }),
  trait: choice(['none', 'jump', 'fast', 'ambush', 'massive'], { origin, doc: 'Special ability' }),
  w1: rowOf('weapons', { origin, doc: 'The weapon that casualties give up first' }),
  n1: int(1, { min: 0, max: 12, origin, doc: 'Copies of w1' }),
  w2: rowOf('weapons', { origin, doc: 'The weapon that casualties give up last' }),
  n2: int(1, { min: 0, max: 12, origin, doc: 'Copies of w2' }),
  w3: rowOf('weapons', { origin, doc: 'The weapon that every living model has' }),
};

// There are three tables so that a study which builds armies from `units` fields only what an army can buy.

// biome-ignore format: a card reads best on one line
export const units = table(
  {
    ...columns,
    role: choice(['squad', 'walker', 'hero'], { origin, doc: 'Squads carry crates, and walkers can be toppled' }),
    max: int(MAX_FORCE, { min: 0, max: MAX_FORCE, origin, doc: 'Most copies in one force, before doubling' }),
    faction: text('', { origin: 'sourced', doc: 'The army whose card it is, for studies that build lists' }),
  },
  {
    pounder: { faction: 'allies', cost: 40, role: 'walker', armour: 'v4', health: 4, trait: 'jump', w1: 'cannon', n1: 2, w2: 'mg', n2: 2 },
    hotDog: { faction: 'allies', cost: 35, role: 'walker', armour: 'v4', health: 4, trait: 'jump', w1: 'napalm', w2: 'mg', n2: 2 },
    blackhawk: { faction: 'allies', cost: 22, role: 'walker', armour: 'v3', health: 3, w1: 'piat' },
    reconBoys: { faction: 'allies', cost: 16, armour: 'i2', models: 5, react: 2, w1: 'rifle', n1: 4, w2: 'mg', w3: 'knife' },
    gunners: { faction: 'allies', cost: 18, armour: 'i2', models: 5, w1: 'rifle', n1: 4, w2: 'bazooka', w3: 'knife' },
    bbq: { faction: 'allies', cost: 22, armour: 'i3', models: 5, trait: 'fast', w1: 'shotgun', n1: 4, w2: 'flamer', w3: 'demo' },
    hellBoys: { faction: 'allies', cost: 26, armour: 'i3', models: 5, trait: 'fast', w1: 'shotgun', n1: 3, w2: 'flamer', n2: 2, w3: 'knife' },
    deathDealers: { faction: 'allies', cost: 24, armour: 'i3', models: 5, w1: 'rifle', n1: 3, w2: 'bazooka', n2: 2, w3: 'knife' },
    hammers: { faction: 'allies', cost: 30, armour: 'i3', move: 2, models: 3, health: 2, trait: 'jump', w1: 'punch', n1: 3 },
    joe: { faction: 'allies', cost: 24, role: 'hero', armour: 'i2', health: 4, react: 3, w1: 'bazooka', w2: 'mg', w3: 'knife', max: 1 },
    rhino: { faction: 'allies', cost: 22, role: 'hero', armour: 'i3', move: 2, health: 4, trait: 'jump', w1: 'punch', n1: 2, max: 1 },
    ludwig: { faction: 'axis', cost: 40, role: 'walker', armour: 'v4', health: 4, w1: 'cannon', n1: 2, w2: 'mg' },
    luther: { faction: 'axis', cost: 35, role: 'walker', armour: 'v4', health: 4, w1: 'flak', w2: 'mg', w3: 'punch' },
    hans: { faction: 'axis', cost: 24, role: 'walker', armour: 'v3', health: 3, w1: 'bazooka', n1: 2, w2: 'mg' },
    reconGren: { faction: 'axis', cost: 16, armour: 'i2', models: 5, react: 2, w1: 'rifle', n1: 4, w2: 'mg', w3: 'knife' },
    battleGren: { faction: 'axis', cost: 18, armour: 'i2', models: 5, w1: 'rifle', n1: 4, w2: 'bazooka', w3: 'knife' },
    laserGren: { faction: 'axis', cost: 27, armour: 'i2', models: 5, w1: 'laser', n1: 5, w3: 'knife' },
    pioneers: { faction: 'axis', cost: 22, armour: 'i2', models: 5, trait: 'fast', w1: 'shotgun', n1: 4, w2: 'flamer', w3: 'demo' },
    flakSquad: { faction: 'axis', cost: 26, armour: 'i3', models: 3, react: 2, w1: 'mg44', n1: 3, w3: 'knife' },
    laserSquad: { faction: 'axis', cost: 30, armour: 'i3', models: 3, w1: 'heavyLaser', n1: 3, w3: 'knife' },
    sigrid: { faction: 'axis', cost: 20, role: 'hero', armour: 'i2', health: 4, react: 3, w1: 'laser', n1: 2, w3: 'knife', max: 1 },
    lara: { faction: 'axis', cost: 21, role: 'hero', armour: 'i3', health: 4, w1: 'mg44', n1: 2, w3: 'knife', max: 1 },
  },
  { doc: "The armies' cards" },
);

// biome-ignore format: a card reads best on one line
export const monsters = table(
  {
    ...columns,
    role: choice(['creature', 'alien', 'sea'], { origin, doc: 'Aliens come only by the portal; sea needs the coast' }),
  },
  {
    utahraptors: { cost: 24, armour: 'i3', move: 2, models: 2, health: 3, react: 0, trait: 'ambush', w1: 'talons', n1: 2 },
    rex: { cost: 40, armour: 'v3', move: 2, health: 6, react: 0, trait: 'massive', w1: 'jaws' },
    triceratops: { cost: 36, armour: 'v3', models: 2, health: 4, react: 0, trait: 'massive', w1: 'bulk', n1: 2 },
    ankylosaur: { cost: 30, armour: 'v5', health: 5, react: 0, trait: 'massive', w1: 'bulk' },
    pterosaurs: { cost: 20, armour: 'i1', move: 3, models: 3, react: 0, trait: 'jump', w1: 'talons', n1: 3 },
    mosasaur: { cost: 30, role: 'sea', armour: 'v3', move: 2, health: 6, react: 0, trait: 'ambush', w1: 'jaws' },
    sentinels: { cost: 30, role: 'alien', armour: 'i4', models: 3, react: 3, w1: 'laser', n1: 3, w3: 'knife' },
    tripod: { cost: 45, role: 'alien', armour: 'v5', health: 5, react: 2, w1: 'heavyLaser', n1: 2, w3: 'bulk' },
  },
  { doc: "The hazards' cards" },
);

export const ships = table(
  { ...columns, dives: bool(false, { origin, doc: 'Only sea creatures can attack it, and it blocks no sight' }) },
  {
    transport: { cost: 20, armour: 'v4', health: 6, w1: 'mg', n1: 2 },
    submarine: { cost: 20, armour: 'v3', health: 4, react: 0, dives: true },
  },
  { doc: 'The ships that land the armies on the coast' },
);
