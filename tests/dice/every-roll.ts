import type { Dice } from 'evenkeel';

/** Plays `roll` with every sequence of dice in turn, and gives the chance of each result. */
export function everyRoll(roll: (dice: Dice) => number, mostSequences = Infinity): Map<number, number> {
  const chances = new Map<number, number>();
  const path: { face: number; faces: number }[] = [];
  let sequences = 0;
  do {
    if (++sequences > mostSequences) return new Map();
    let next = 0;
    const dice = {
      roll(faces: number) {
        path[next] ??= { face: 1, faces };
        return path[next++].face;
      },
    };
    const result = roll(dice as Dice);
    chances.set(result, (chances.get(result) ?? 0) + path.reduce((chance, { faces }) => chance / faces, 1));
    while (path.length > 0 && ++path[path.length - 1].face > path[path.length - 1].faces) path.pop();
  } while (path.length > 0);
  return chances;
}
