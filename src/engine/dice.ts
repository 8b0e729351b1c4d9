export interface Dice {
  /** A whole number from 1 to `faces`. */
  roll(faces: number): number;
  /** True with probability `p`, from 0 to 1. */
  chance(p: number): boolean;
  pick<Item>(items: ArrayLike<Item>): Item;
  /** Shuffles in place, and returns the same list. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List;
  /**
   * Dice for one purpose and, optionally, one unit. Asking again continues the stream.
   * An extra roll in one stream leaves all others as they were, so variants stay comparable game by game.
   */
  stream(name: string, index?: number): Dice;
}

/** 128 bits that name one stream of one run. */
export type Key = readonly [number, number, number, number];

const TWO_32 = 2 ** 32;
const MOST_STREAMS_KEPT = 10_000;
/** A chance that is a sum of fractions may pass 0 or 1 by a hair. */
const ROUNDING = 1e-9;

export function checkChance(p: number): void {
  if (typeof p === 'number' && p >= -ROUNDING && p <= 1 + ROUNDING) return;
  const advice = p > 1 && p <= 100 ? `. For ${p}%, write ${p} / 100` : '';
  throw new RangeError(`A chance must be a number from 0 to 1, not ${p}${advice}`);
}

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
function mix(word: number): number {
  let hash = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** A key for one purpose, unrelated to its parent's and to that of any other label. */
export function deriveKey(key: Key, label: string | number): Key {
  const text = `${typeof label}:${label}.`;
  let [a, b, c, d] = key;
  for (let i = 0; i < text.length; i++) {
    a = mix((a ^ text.charCodeAt(i)) + d);
    b = mix(b + a);
    c = mix(c + b);
    d = mix(d + c);
  }
  return [a, b, c, d];
}

/** An sfc32 generator whose rolls depend only on its key and the game's number. */
export class KeyedDice implements Dice {
  private readonly key: Key;
  private streams: Map<string | number, KeyedDice> | undefined = undefined;
  private game = 0;
  /** Counts games begun, so that a stream is seeded only in the games that ask for it. */
  private epoch = 0;
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;

  constructor(key: Key) {
    this.key = key;
    this.seed(0, 0);
  }

  /** Rewinds these dice and all their streams to the start of a game. */
  begin(game: number): void {
    this.seed(game, this.epoch + 1);
  }

  get gameNumber(): number {
    return this.game;
  }

  roll(faces: number): number {
    if (!(faces >= 1 && faces <= TWO_32 && Number.isInteger(faces))) {
      throw new RangeError(`A die needs a whole number of faces from 1 to ${TWO_32}, not ${faces}`);
    }
    return Math.floor(this.fraction() * faces) + 1;
  }

  chance(p: number): boolean {
    checkChance(p);
    return this.fraction() < p;
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    if (!(items.length > 0)) throw new RangeError('There is nothing to pick from');
    return items[this.below(items.length)];
  }

  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }

  stream(name: string, index?: number): Dice {
    const named = this.branch(name);
    return index === undefined ? named : named.branch(index);
  }

  /** A whole number from 0 to `count` − 1, unchecked, for the tool's own inner loops. */
  below(count: number): number {
    return ((this.next() >>> 0) * (count * 2 ** -32)) | 0;
  }

  private fraction(): number {
    return (this.next() >>> 0) * 2 ** -32;
  }

  private next(): number {
    const { a, b, c, counter } = this;
    const word = (((a + b) | 0) + counter) | 0;
    this.counter = (counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word;
  }

  private branch(label: string | number): KeyedDice {
    this.streams ??= new Map();
    let stream = this.streams.get(label);
    if (stream === undefined) {
      stream = new KeyedDice(deriveKey(this.key, label));
      this.streams.set(label, stream);
    }
    if (stream.epoch !== this.epoch) stream.seed(this.game, this.epoch);
    return stream;
  }

  private seed(game: number, epoch: number): void {
    const { key } = this;
    // A game that keeps inventing names for its streams must not fill the memory.
    if (this.streams !== undefined && this.streams.size > MOST_STREAMS_KEPT) this.streams = undefined;
    this.game = game;
    this.epoch = epoch;
    this.a = mix(key[0] ^ game);
    this.b = mix((key[1] ^ (game / TWO_32)) + this.a);
    this.c = mix(key[2] + this.b);
    this.counter = mix(key[3] + this.c);
  }
}
