// An action is an integer: its kind in the lowest 3 bits, then 8 for what it acts on or with, then a point of entry.
const KINDS = ['pass', 'pick', 'steer', 'move', 'blast', 'shockwave', 'strike', 'place'] as const;

export type Kind = (typeof KINDS)[number];

const [PASS_CODE, PICK_CODE, STEER_CODE, MOVE_CODE, BLAST_CODE, SHOCKWAVE_CODE, STRIKE_CODE, PLACE_CODE] = KINDS.keys();
/** Above the id of any figure. */
const FIRST_BUILDING = 128;

export const PASS = PASS_CODE;
export const SHOCKWAVE = SHOCKWAVE_CODE;
export const pick = (interloper: number): number => PICK_CODE | (interloper << 3);
export const steerOn = (course: number): number => STEER_CODE | (course << 3);
export const moveOn = (course: number): number => MOVE_CODE | (course << 3);
export const blastAt = (figure: number): number => BLAST_CODE | (figure << 3);
export const strikeAt = (figure: number): number => STRIKE_CODE | (figure << 3);
export const strikeBuilding = (building: number): number => strikeAt(FIRST_BUILDING + building);
export const placeAt = (interloper: number, entry: number): number => PLACE_CODE | (interloper << 3) | (entry << 11);

export const kindOf = (action: number): Kind => KINDS[action & 7];
/** The id of the figure picked, attacked or placed. */
export const targetOf = (action: number): number => (action >> 3) & 255;
export const courseOf = (move: number): number => move >> 3;
export const isAtBuilding = (strike: number): boolean => targetOf(strike) >= FIRST_BUILDING;
export const buildingOf = (strike: number): number => targetOf(strike) - FIRST_BUILDING;
export const entryOf = (place: number): number => place >> 11;
