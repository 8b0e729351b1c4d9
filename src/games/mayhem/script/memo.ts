const SLOT_BITS = 10;
const NO_KEY = -1;

/** Remembers numbers by key, without allocating. A key that wants a taken slot pushes the older one out. */
export class Memo {
  private readonly keys = new Int32Array(1 << SLOT_BITS).fill(NO_KEY);
  private readonly values = new Float64Array(1 << SLOT_BITS);

  clear(): void {
    this.keys.fill(NO_KEY);
  }

  /** `NaN` for a key that is not held. */
  get(key: number): number {
    const slot = slotOf(key);
    return this.keys[slot] === key ? this.values[slot] : NaN;
  }

  set(key: number, value: number): void {
    this.keys[slotOf(key)] = key;
    this.values[slotOf(key)] = value;
  }
}

/** Multiplying by 2³² over the golden ratio spreads like keys apart. */
const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS);
