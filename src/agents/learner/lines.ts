const LENGTHS = [3, 4, 5, 6];
const LONGEST_STEP = 21;
/** A direction must end this share of the games, and lines in all directions this share, or else it is chance. */
const LEAST_SHARE = { direction: 0.04, all: 0.5 };

/** A board's cells just before and after the last action of a game: the number of a mark, or −1 for none. */
type Ending = [before: number[], after: number[]];

/**
 * Finds the evenly spaced runs of cells that end a game when one mark fills them, such as three in a row. They are
 * found from play alone, so the board's width, its margins and its shape need not be known.
 */
export function findLines(endings: readonly Ending[], isUsed: readonly boolean[]): number[][] {
  for (const length of LENGTHS) {
    const lines: number[][] = [];
    for (let step = 1; step <= LONGEST_STEP; step++) {
      const possible = runsOf(isUsed.length, length, step).filter(
        (run) => run.every((cell) => isUsed[cell]) && !endings.some(([before]) => isFilled(run, before)),
      );
      if (shareEnded(possible, endings) >= LEAST_SHARE.direction) lines.push(...possible);
    }
    if (lines.length > 0 && shareEnded(lines, endings) >= LEAST_SHARE.all) return lines;
  }
  return [];
}

function runsOf(cells: number, length: number, step: number): number[][] {
  return Array.from({ length: Math.max(0, cells - (length - 1) * step) }, (_, start) =>
    Array.from({ length }, (_, index) => start + index * step),
  );
}

function isFilled(run: readonly number[], board: readonly number[]): boolean {
  return board[run[0]] >= 0 && run.every((cell) => board[cell] === board[run[0]]);
}

function shareEnded(runs: readonly number[][], endings: readonly Ending[]): number {
  return endings.filter(([, after]) => runs.some((run) => isFilled(run, after))).length / endings.length;
}
