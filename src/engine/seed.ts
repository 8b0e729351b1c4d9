import seedrandom from 'seedrandom';
import { deriveKey, type Key } from './dice.ts';

/** The key of a whole run. The number 1 and the text "1" are one seed. */
export function runKey(seed: string | number): Key {
  // seedrandom's default generator gives "1", "11" and "111" one stream; alea does not.
  const generator = seedrandom.alea(String(seed));
  const key: Key = [generator.int32(), generator.int32(), generator.int32(), generator.int32()];
  // Alea keeps few bits of a long seed, so the text itself goes in as well.
  return deriveKey(key, String(seed));
}
