// An action is an integer: its kind in the lowest 5 bits, then 9 for a cell, then a unit's id.
// biome-ignore format: one line for each who decides
const KINDS = [
  'lead',
  'activate', 'move', 'attack', 'sustain', 'aim', 'hold', 'focus', 'spread', 'end',
  'probe', 'shutdown', 'stack', 'ignite',
  'creep', 'spring', 'summon', 'arrive',
  'react', 'decline',
] as const;

export type Kind = (typeof KINDS)[number];

const CELL_SHIFT = 5;
const UNIT_SHIFT = 14;
const CODE = Object.fromEntries(KINDS.map((kind, code) => [kind, code])) as Record<Kind, number>;

export const ATTACK = CODE.attack;
export const SUSTAIN = CODE.sustain;
export const HOLD = CODE.hold;
export const FOCUS = CODE.focus;
export const SPREAD = CODE.spread;
export const END = CODE.end;
export const SHUTDOWN = CODE.shutdown;
export const STACK = CODE.stack;
export const IGNITE = CODE.ignite;
export const SPRING = CODE.spring;
export const SUMMON = CODE.summon;
export const DECLINE = CODE.decline;

export const lead = (side: number): number => CODE.lead | (side << UNIT_SHIFT);
export const activate = (id: number): number => CODE.activate | (id << UNIT_SHIFT);
export const aimAt = (id: number): number => CODE.aim | (id << UNIT_SHIFT);
export const probeAt = (id: number): number => CODE.probe | (id << UNIT_SHIFT);
export const reactWith = (id: number): number => CODE.react | (id << UNIT_SHIFT);
export const moveTo = (cell: number): number => CODE.move | (cell << CELL_SHIFT);
export const creepTo = (cell: number): number => CODE.creep | (cell << CELL_SHIFT);
export const arriveAt = (id: number, cell: number): number => CODE.arrive | (cell << CELL_SHIFT) | (id << UNIT_SHIFT);

export const kindOf = (action: number): Kind => KINDS[action & ((1 << CELL_SHIFT) - 1)];
export const cellOf = (action: number): number => (action & ((1 << UNIT_SHIFT) - 1)) >> CELL_SHIFT;
/** The id of the unit that an action names, or the side that a `lead` names. */
export const subjectOf = (action: number): number => action >> UNIT_SHIFT;
