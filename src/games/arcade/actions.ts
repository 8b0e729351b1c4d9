// An action is an integer: its kind in the lowest 3 bits, then 8 for a cell or a target, then a move's cost.
const KINDS = ['end', 'move', 'slice', 'collide', 'fire', 'repair'] as const;

export type Kind = (typeof KINDS)[number];

const [END_CODE, MOVE_CODE, SLICE_CODE, COLLIDE_CODE, FIRE_CODE, REPAIR_CODE] = KINDS.keys();

export const END = END_CODE;
export const REPAIR = REPAIR_CODE;
/** A move carries its cost, so that its path is found only once. */
export const moveTo = (cell: number, cost: number): number => MOVE_CODE | (cell << 3) | (cost << 11);
export const sliceAt = (target: number): number => SLICE_CODE | (target << 3);
export const collideWith = (target: number): number => COLLIDE_CODE | (target << 3);
export const fireAt = (target: number): number => FIRE_CODE | (target << 3);

export const kindOf = (action: number): Kind => KINDS[action & 7];
export const destinationOf = (move: number): number => (move >> 3) & 255;
export const costOf = (move: number): number => move >> 11;
/** The id of the unit attacked. */
export const targetOf = (attack: number): number => attack >> 3;
