// An action is an integer: its kind in the lowest 4 bits, then 4 for a seat, then a square.
const KINDS = [
  'place',
  'escape',
  'move',
  'stay',
  'fight',
  'shoot',
  'heal',
  'medkit',
  'end',
  'rescue',
  'decline',
] as const;

export type Kind = (typeof KINDS)[number];

const [PLACE, MOVE, FIGHT, SHOOT, HEAL] = (['place', 'move', 'fight', 'shoot', 'heal'] as const).map(codeOf);

export const ESCAPE = codeOf('escape');
export const STAY = codeOf('stay');
export const MEDKIT = codeOf('medkit');
export const END = codeOf('end');
export const RESCUE = codeOf('rescue');
export const DECLINE = codeOf('decline');
export const placeAt = (square: number, target: number): number => PLACE | (target << 4) | (square << 8);
export const moveTo = (square: number): number => MOVE | (square << 8);
export const fightAt = (square: number): number => FIGHT | (square << 8);
export const shootAt = (square: number): number => SHOOT | (square << 8);
export const healOn = (seat: number): number => HEAL | (seat << 4);

export const kindOf = (action: number): Kind => KINDS[action & 15];
/** The target of a `place`, or the patient of a `heal`. */
export const seatOf = (action: number): number => (action >> 4) & 15;
export const squareOf = (action: number): number => action >> 8;

function codeOf(kind: Kind): number {
  return KINDS.indexOf(kind);
}
