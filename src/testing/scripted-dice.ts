import { checkChance, type Dice } from '../engine/dice.ts';

export interface ScriptedDice extends Dice {
  /** Throws if any roll is left over. */
  done(): void;
}

/**
 * Dice that serve every stream from one list. `roll` takes a face, `pick` a position counted from 1, and `chance`
 * takes `true` or `false`. `shuffle` takes nothing and keeps the order.
 */
export function scriptedDice(rolls: readonly (number | boolean)[]): ScriptedDice {
  let used = 0;

  function take(call: string, fits: (roll: number | boolean) => boolean): number | boolean {
    if (used === rolls.length) throw new Error(`The scripted dice ran out: ${call} came after all ${used} rolls`);
    const roll = rolls[used++];
    if (!fits(roll)) throw new Error(`Scripted roll ${used} is ${roll}, which ${call} cannot give`);
    return roll;
  }

  const face = (call: string, faces: number) =>
    Number(take(call, (roll) => Number.isInteger(roll) && Number(roll) >= 1 && Number(roll) <= faces));

  const dice: ScriptedDice = {
    roll: (faces) => face(`roll(${faces})`, faces),
    chance(p) {
      checkChance(p);
      return take(`chance(${p})`, (roll) => (roll === true && p > 0) || (roll === false && p < 1)) === true;
    },
    pick: (items) => items[face(`a pick among ${items.length}`, items.length) - 1],
    shuffle: (items) => items,
    stream: () => dice,
    done() {
      if (used < rolls.length) throw new Error(`Scripted rolls are left over: ${rolls.slice(used).join(', ')}`);
    },
  };
  return dice;
}
