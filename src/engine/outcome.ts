export interface Outcome {
  readonly result: 'win' | 'draw' | 'defeat';
  /** Those who win or draw; the rest lose. A draw without them is shared by all. */
  readonly sides: readonly number[] | undefined;
  readonly reason: string | undefined;
}

export type GameResult = Outcome['result'] | 'capped' | 'error';

/** One side wins, or a team of them. The rest lose. */
export function win(sides: number | readonly number[], reason?: string): Outcome {
  return { result: 'win', sides: Array.isArray(sides) ? sides : [sides as number], reason };
}

/** All sides draw; or the given sides draw and the rest lose. */
export function draw(reason?: string): Outcome;
export function draw(sides: number | readonly number[], reason?: string): Outcome;
export function draw(first?: string | number | readonly number[], reason?: string): Outcome {
  if (typeof first === 'object') return { result: 'draw', sides: first, reason };
  if (typeof first === 'number') return { result: 'draw', sides: [first], reason };
  return { result: 'draw', sides: undefined, reason: first ?? reason };
}

/** All sides lose, as in a co-operative game. */
export function defeat(reason?: string): Outcome {
  return { result: 'defeat', sides: [], reason };
}

/** Whether a side is among those who won or drew. */
export function isAmong({ sides }: Outcome, side: number): boolean {
  if (sides === undefined) return true;
  // Unlike `includes`, a loop is compiled into its caller.
  for (let i = 0; i < sides.length; i++) if (sides[i] === side) return true;
  return false;
}

/** 1 for a win and 0 for a loss. Those who tie share one win, and get ½ at most. `rivals` counts the sides that compete. */
export function scoreOf(outcome: Outcome, side: number, rivals = 2): number {
  if (!isAmong(outcome, side)) return 0;
  return outcome.result === 'win' ? 1 : 1 / Math.max(2, outcome.sides?.length ?? rivals);
}
