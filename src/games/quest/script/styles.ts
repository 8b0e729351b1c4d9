/** A scripted player's tastes. Weights are measured against ridding the party of one wound a turn of threat. */
export interface Style {
  /** A wound that the party can expect to lose in the next Enemy phase. */
  readonly caution: number;
  /** A wound restored during a fight. */
  readonly healing: number;
  /** The party rests before a room until it has lost no more than this share of its wounds. */
  readonly restUntil: number;
  /** The same, before the objective room. */
  readonly lastRestUntil: number;
  /** 1 to place enemies as kindly as the rules allow, −1 as cruelly, 0 at random. */
  readonly kindness: number;
}

export const BALANCED: Style = { caution: 0.2, healing: 0.14, restUntil: 0.15, lastRestUntil: 0.05, kindness: 1 };
export const AGGRESSIVE: Style = { caution: 0, healing: 0.05, restUntil: 1, lastRestUntil: 1, kindness: 1 };
export const CARELESS: Style = { ...BALANCED, kindness: 0 };
export const HOSTILE: Style = { ...BALANCED, kindness: -1 };
